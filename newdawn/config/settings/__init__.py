"""Django's settings, which are safe with no configuration. docs/operating.md lists the variables."""

# ruff: noqa: F403
from newdawn.config.settings.accounts import *
from newdawn.config.settings.api import *
from newdawn.config.settings.base import *
from newdawn.config.settings.broker import *
from newdawn.config.settings.database import *
from newdawn.config.settings.discord import *
from newdawn.config.settings.mail import *
from newdawn.config.settings.security import *
from newdawn.config.settings.site import *
from newdawn.config.settings.tasks import *
