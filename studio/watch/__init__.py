"""`pardner watch`: runs a tree again on each save, and serves the viewer with the latest run."""

from .following import Follower
from .news import Bulletin, News
from .reruns import Reruns
from .server import serving, usual_ports
