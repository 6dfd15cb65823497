"""Real nginx, Caddy, PgBouncer and pebble, each on a loopback port for the length of a `with`."""

import json
import os
import re
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import requests
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from .programs import eventually, free_port, program
from .site import ROOT

BARE_NGINX = "location / { proxy_pass http://127.0.0.1:8000; }"
MANUALS_NGINX = re.search(
    r"^location / \{.*?^\}", (ROOT / "docs/hosting.md").read_text(), re.DOTALL | re.MULTILINE
)[0]


def certificate(folder, *names):
    """A file with a self-signed certificate for 127.0.0.1 and these names, and its key."""
    valid_for = [x509.IPAddress(ip_address("127.0.0.1")), *map(x509.DNSName, names)]
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=loopback")
    now = datetime.now(UTC)
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), serial_number=1)
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName(valid_for), False)
        .sign(key, SHA256())
    )
    file = folder / "loopback.pem"
    file.write_bytes(
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        + signed.public_bytes(Encoding.PEM)
    )
    return file


def nginx(port, site, location, tls=None):
    ssl = f"ssl; ssl_certificate {tls}; ssl_certificate_key {tls}" if tls else ""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    settings = f"""
        daemon off; master_process off; pid pid; error_log stderr;
        events {{}}
        http {{
            access_log off;
            {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{
                listen 127.0.0.1:{port} {ssl};
                {location.replace(":8000", f":{site.port}")}
            }}
        }}
    """
    command = [program("nginx", "/usr/sbin/nginx"), "-p", ".", "-c", "settings"]
    return _running(command, settings, port)


def caddy(port, site, tls=None):
    """What `caddy reverse-proxy` sets up, except that it fetches no certificate."""
    settings = f"""
        {{
            admin off
            auto_https off
        }}
        {"https" if tls else "http"}://:{port} {{
            bind 127.0.0.1
            {f"tls {tls} {tls}" if tls else ""}
            reverse_proxy 127.0.0.1:{site.port}
        }}
    """
    command = [program("caddy"), "run", "--adapter", "caddyfile", "--config", "settings"]
    return _running(command, settings, port)


@contextmanager
def pgbouncer(database_url):
    """In transaction mode, with a small pool. It gives the database's address through it."""
    port = free_port()
    database = urlsplit(database_url)
    settings = f"""
[databases]
* = host={database.hostname} port={database.port} user={database.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""
    # It refuses to run as root.
    user = ["-u", "nobody"] if os.geteuid() == 0 else []
    with _running([program("pgbouncer", "/usr/sbin/pgbouncer"), *user, "settings"], settings, port):
        yield f"postgres://{database.username}@127.0.0.1:{port}{database.path}"


@contextmanager
def pebble(folder, http_port, https_port):
    """A certificate authority that checks every name at these ports of loopback.

    It gives the settings with which Caddy asks it, and with which the site trusts what it signs.
    """
    port, management, names, names_management = (free_port() for _ in range(4))
    own = str(certificate(folder))
    settings = {
        "listenAddress": f"127.0.0.1:{port}",
        "managementListenAddress": f"127.0.0.1:{management}",
        "certificate": own,
        "privateKey": own,
        "httpPort": http_port,
        "tlsPort": https_port,
    }
    name_server = [
        *(program("pebble-challtestsrv"), "-dns01", f"127.0.0.1:{names}"),
        *("-management", f"127.0.0.1:{names_management}"),
        *("-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6="),
    ]
    authority = [
        *("/usr/bin/env", "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", program("pebble")),
        *("-config", "settings", "-dnsserver", f"127.0.0.1:{names}"),
    ]
    with (
        _running(name_server, "", names_management),
        _running(authority, json.dumps({"pebble": settings}), management),
    ):
        root = folder / "root.pem"
        root.write_text(requests.get(f"https://127.0.0.1:{management}/roots/0", verify=own).text)
        yield {
            "ACME_CA": f"https://127.0.0.1:{port}/dir",
            "SSL_CERT_FILE": own,
            "REQUESTS_CA_BUNDLE": str(root),
        }


@contextmanager
def _running(command, settings, port):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "settings").write_text(settings)
        process = subprocess.Popen(command, cwd=folder, env={"HOME": folder})

        def listens():
            assert process.poll() is None, f"{command[0]} has ended"
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            eventually(listens, pause=0.02)
            yield
        finally:
            process.kill()
            process.wait()
