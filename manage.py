#!/usr/bin/env python
from newdawn.config.cli import main

if __name__ == "__main__":
    main()
