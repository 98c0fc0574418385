"""A static host as plain as they come: no compression, and few content types."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import urlsplit

# Chromium is told that this name means this machine. It does not count as a secure origin.
LAN_NAME = "fairboard.test"

TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript"}
TYPES |= {".svg": "image/svg+xml"}


class StaticHost:
    """Serves `files`, which a test may change at any time. Lets browsers cache for ten minutes."""

    def __init__(self):
        self.files = {}
        self.requested = []
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                path = urlsplit(self.path).path
                path += "index.html" if path.endswith("/") else ""
                host.requested.append(path)
                if path not in host.files:
                    return self.send_error(404)
                content = host.files[path]
                kind = TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")
                self.send_response(200)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(len(content)))
                self.send_header("Cache-Control", "max-age=600")
                self.end_headers()
                return self.wfile.write(content)

            def log_message(self, *arguments):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

            def handle_error(self, *arguments):
                """A page that closes in the middle of a download is no fault."""

        self._server = Server(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def publish(self, site, path="/games/fairboard/"):
        """Replace whatever is under `path` with the site, and return its address."""
        kept = {name: content for name, content in self.files.items() if not name.startswith(path)}
        self.files = kept | {path + name: content for name, content in site.items()}
        return f"http://127.0.0.1:{self._server.server_port}{path}"

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def over_lan(url):
    """The same site as another device would see it: plain HTTP, and no secure context."""
    return url.replace("127.0.0.1", LAN_NAME)
