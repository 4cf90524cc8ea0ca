"""Run a command, and bring about a fault at one of its moments: victim.py FAULT MOMENT COMMAND...

A moment is the start, just before or just after a commit, or a step that changes the file system. At exit, the number
of moments is written to standard error.
"""

import atexit
import os
import resource
import signal
import sys
import time
from contextlib import suppress

import psutil

from graphwsd.base.progress import silent
from graphwsd.base.settings import Settings
from graphwsd.cli import main
from graphwsd.server.local import LocalServer
from graphwsd.store import models, removal, sync
from graphwsd.store.graph import Graph

NO_ROOM = (1, resource.RLIM_INFINITY)  # the kernel then refuses to let any file grow
FILE_EVENTS = {"os.rename", "os.remove", "shutil.rmtree", "subprocess.Popen"}

fault, fatal, moments = sys.argv[1], int(sys.argv[2]), 0


def strike():
    servers = LocalServer(Settings.from_environment(), silent)
    server = servers.scratch.process() or servers.current.process()
    if fault == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    elif fault == "ctrl-c":
        signal.raise_signal(signal.SIGINT)
    elif fault == "full disk":
        resource.setrlimit(resource.RLIMIT_FSIZE, NO_ROOM)
    elif fault == "kill server" and server:
        server.kill()
        with suppress(psutil.NoSuchProcess):
            while server.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.01)
        print("the server is dead", file=sys.stderr)
    elif fault == "full server disk" and server:
        server.rlimit(resource.RLIMIT_FSIZE, NO_ROOM)


def moment():
    global moments
    moments += 1
    if moments == fatal:
        strike()


def on_event(event, arguments):
    if event in FILE_EVENTS and "__pycache__" not in str(arguments):
        moment()


def transaction(graph, work, commit=Graph.transaction):
    result = commit(graph, lambda run: (work(run), moment())[0])
    moment()
    return result


if __name__ == "__main__":
    # Small batches, so that a toy lexicon is written in many transactions, as a real one is.
    sync.PAGE = removal.PAGE = 25
    models._VECTOR_BATCH_FLOATS = 500
    Graph.transaction = transaction
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    sys.addaudithook(on_event)
    atexit.register(lambda: print(f"\nmoments: {moments}", file=sys.stderr))
    moment()
    main(sys.argv[3:])
