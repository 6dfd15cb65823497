"""The `tailscale` of the tests: `status`, `funnel status` and `funnel PORT`.

It answers as the source of Tailscale 1.103 says that the real one does.
"""

import fcntl
import json
import os
import signal
import sys
import time
from pathlib import Path

FOLDER = Path(sys.argv[1])
TUNNEL = FOLDER / "tunnel"


def state():
    return json.loads((FOLDER / "state.json").read_text())


def status():
    now = state()
    own = {
        "DNSName": f"{now['name']}." if now["backend"] == "Running" else "",
        "Online": now["is_online"],
        "CapMap": {"https": None, "funnel": None} if now["funnel"] == "allowed" else {},
        **({"KeyExpiry": now["key_expiry"]} if now["key_expiry"] else {}),
    }
    return {"BackendState": now["backend"], "AuthURL": "", "Self": own}


def funnel_status():
    served = state()["others"]
    if is_serving():
        name = f"{state()['name']}:443"
        ours = {"TCP": {"443": {"HTTPS": True}}, "Web": {name: {}}, "AllowFunnel": {name: True}}
        served["Foreground"] = {"8f1c": ours}
    return served


def is_serving():
    """The tunnel's process holds a lock, so a killed one serves no more."""
    try:
        with TUNNEL.open() as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return False


def funnel(port):
    now = state()
    if now["backend"] != "Running":
        sys.exit("Tailscale is stopped." if now["backend"] == "Stopped" else "Logged out.")
    if now["funnel"] in ("waits", "exits"):
        print("Funnel is not enabled on your tailnet.\nTo enable, visit:\n")
        print("         https://login.tailscale.com/f/funnel?node=n123\n", flush=True)
    if now["funnel"] != "allowed":
        time.sleep(0 if now["funnel"] == "exits" else 3600)
        return
    if not now["is_operator"]:
        sys.exit("Access denied: serve config denied\n\nUse 'sudo tailscale set --operator=$USER'.")
    if is_serving() or "443" in now["others"].get("TCP", {}):
        sys.exit("sending serve config: listener already exists for port 443")
    serve(port, now)


def serve(port, now):
    sys.path.append(str(Path(__file__).parent))
    import proxy

    inside, outside = now["ports"]
    proxy.start(FOLDER / "loopback.pem", inside, port, is_outside=False)
    proxy.start(FOLDER / "loopback.pem", outside, port, is_outside=True)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with (FOLDER / "new-tunnel").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        print(os.getpid(), file=file, flush=True)
        os.replace(file.name, TUNNEL)
        try:
            print(f"Available on the internet:\n\nhttps://{now['name']}/", flush=True)
            while state()["daemon"] != "down":
                time.sleep(0.1)
        finally:
            TUNNEL.unlink(missing_ok=True)


def main(arguments):
    with (FOLDER / "calls").open("a") as calls:
        print(*arguments, file=calls)
    match state()["daemon"], arguments:
        case "down", _:
            sys.exit("failed to connect to local tailscaled; it doesn't appear to be running")
        case "frozen", _:
            time.sleep(3600)
        case "garbled", _:
            print("Usage: tailscale")
        case _, ["status", "--json", "--peers=false"]:
            print(json.dumps(status()))
        case _, ["funnel", "status", "--json"]:
            print(json.dumps(funnel_status()))
        case _, ["funnel", port] if port.isdecimal():
            funnel(int(port))
        case _:
            sys.exit(f"The stand-in does not know {arguments}.")


main(sys.argv[2:])
