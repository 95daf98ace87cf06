"""Memory over 1,000 random slider moves in JupyterLab, once the bounded caches have had 300 moves in which to fill."""

from benchmarks.jupyterlab_tab import course_tab
from benchmarks.report import table
from tools.browser import Tab

LABS = {
    "02_gradient_descent": "learning_rate_lab()",
    "07_multiclass": "schemes_lab()",
    "09_overfitting": "degree_lab()",
}
MOVE = """async (lab, moves) => {
    const sliders = lab.querySelectorAll('input[type=range]');
    for (let k = 0; k < moves; k++) {
        const slider = sliders[k % sliders.length], places = Number(slider.max) + 1;
        await new Promise(shown => {
            new MutationObserver((_, self) => { self.disconnect(); shown() })
                .observe(lab, {attributeFilter: ['data-shown']});
            slider.value = (slider.valueAsNumber + 1 + Math.floor(Math.random() * (places - 1))) % places;
            slider.dispatchEvent(new Event('input'));
        });
    }
}"""


def megabytes(tab: Tab) -> tuple[float, float]:
    """The kernel's resident memory, and the page's JavaScript heap after a collection."""
    kernel = float(tab.in_kernel("import psutil; print(psutil.Process().memory_info().rss)"))
    inspector = tab.page.context.new_cdp_session(tab.page)
    inspector.send("HeapProfiler.collectGarbage")
    return kernel / 1e6, inspector.send("Runtime.getHeapUsage")["usedSize"] / 1e6


def readings(tab: Tab, name: str) -> list[str]:
    tab.open(f"{name}.ipynb").run_all()
    lab, found = tab.go_to(LABS[name]).locator(".hml-lab"), []
    for moves in (300, 1000):
        lab.evaluate(MOVE, moves)
        found.append(megabytes(tab))
    tab.save()
    return [name, *(f"{before:.1f} → {after:.1f}" for before, after in zip(*found, strict=True))]


def main() -> None:
    with course_tab() as tab:
        table(("Chapter", "Kernel, MB", "Browser, MB"), (readings(tab, name) for name in LABS))
