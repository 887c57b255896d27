"""What players write and read: messages, actions, proclamations and the gazette."""
