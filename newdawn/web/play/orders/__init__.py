"""The month's orders: their list, their forms and saving them."""
