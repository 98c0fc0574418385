"""Write the game as a static site, for any web host and any sub-path."""

import argparse
from pathlib import Path

from fairboard.site.builder import build_site
from fairboard.site.directory import write_site
from fairboard.site.release import relay_address


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "directory", metavar="DIR", type=Path, help="where to write; other files there are kept"
    )
    parser.add_argument(
        "--relay", metavar="URL", help="a server running 'fairboard serve', for playing online"
    )


def run(args: argparse.Namespace) -> int:
    relay = "" if args.relay is None else relay_address(args.relay)
    site = build_site(relay)
    write_site(site, args.directory)
    megabytes = sum(map(len, site.values())) / 1e6
    print(f"Wrote {len(site)} files ({megabytes:.1f} MB) to {args.directory}")
    return 0
