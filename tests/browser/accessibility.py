"""Runs axe-core on whatever a page shows."""

from functools import cache

from fairboard.site.node import node_modules

# Contrast is judged on the finished picture, not on one that is still fading in.
_RUN = """async () => {
  const ending = document.getAnimations().filter(a => a.effect.getTiming().iterations !== Infinity);
  await Promise.allSettled(ending.map(animation => animation.finished));
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  return violations.flatMap(rule => rule.nodes.map(
    node => `${rule.id}: ${node.html.slice(0, 160)}\\n${node.failureSummary}`));
}"""


@cache
def _axe():
    return (node_modules() / "axe-core/axe.min.js").read_text()


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    findings = page.evaluate(_RUN)
    assert not findings, "\n\n".join(findings)
