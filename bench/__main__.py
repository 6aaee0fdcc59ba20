"""Every benchmark that needs no real model: python -m bench"""

from bench import overhead, peers

peers.scripted()
print()
overhead.main()
