"""Lets `python -m fairboard` stand in for the `fairboard` command."""

from fairboard.cli.main import main

raise SystemExit(main())
