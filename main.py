"""The page's entry point: wires the parts together."""

from pyscript import window

window.fairboardBoot.ready()
