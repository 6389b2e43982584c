"""`eightup`, with some of its constants changed. The first argument gives them, as JSON."""

import json
import sys
from unittest import mock

from bot.__main__ import main

if __name__ == "__main__":
    for name, value in json.loads(sys.argv.pop(1)).items():
        # A patch fails on a name that doesn't exist, so a renamed constant can't go unnoticed.
        mock.patch(name, value).start()
    main()
