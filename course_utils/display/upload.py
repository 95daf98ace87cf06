"""The upload control on the screen. Each setting is named after the argument that a message asks for."""

from html import escape
from typing import Any

import ipywidgets as widgets

from course_utils.display.live import classed, show_live
from course_utils.locale.numbers import counted
from course_utils.tabular.uploaded import Upload

STILL = "Upload control. Run this cell in JupyterLab to choose a file."
WAITING = "No file yet."
# Always on show: the server drops too large an upload before it reaches the kernel, so no message could answer it.
# The button then waits for ever for a reply, and sends nothing more.
LIMIT = (
    "CSV, TSV, text or xlsx, up to 400 MB (10 MB in a Jupyter that the course did not start). "
    "A larger file can vanish without a message: then run this cell again before you choose another."
)
ENCODINGS = ["utf-8", "utf-16", "utf-16le", "gb18030", "big5", "cp1252", "cp1250", "cp1251", "shift_jis", "euc_kr"]
CHOICES: dict[str, dict[str, Any]] = {
    "decimal": {"automatic": None, '"." as in 1,200.5': ".", '"," as in 1.200,5': ","},
    "header": {"automatic": "infer", "None: no names": None} | {f"{k}: names in row {k + 1}": k for k in range(50)},
    "sep": {"automatic": None, "comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " "},
    "encoding": {"automatic": None} | {name: name for name in ENCODINGS},
}


class UploadView:
    def __init__(self, upload: Upload) -> None:
        self.upload, self.restoring = upload, False
        self.file = widgets.FileUpload(description="Choose a file", layout={"width": "13em"})
        self.file.observe(self.receive, "value")
        self.forget = widgets.Button(description="Forget the file")
        self.forget.on_click(lambda _: self.replace("", b""))
        # A drop-down takes the value None for "nothing selected", so each holds names, which `choices` translates.
        self.choices: dict[str, dict[str, Any]] = CHOICES | {"sheet": {}}
        self.inputs = {name: widgets.Dropdown(description=f"{name}=") for name in self.choices}
        self.inputs["text"] = widgets.Textarea(
            description="text=", placeholder="columns to keep as text, one to a line", rows=2, continuous_update=False
        )
        for name, widget in self.inputs.items():
            widget.observe(lambda change, name=name: self.change(name, change.new), "value")
        self.settings = widgets.HBox(list(self.inputs.values()), layout={"flex_flow": "row wrap"})
        self.status = widgets.HTML()
        top = widgets.HBox([self.file, self.forget, widgets.HTML(_said(LIMIT, "note"))], layout={"flex_flow": "wrap"})
        self.box = classed(widgets.VBox([top, self.settings, self.status]), "upload")
        self.restore()

    def show(self) -> None:
        show_live(self.box, {"text/plain": STILL}, {}, {"upload": "table"})

    def receive(self, _: object = None) -> None:
        if self.file.value:
            chosen = self.file.value[0]
            self.replace(chosen["name"], bytes(chosen["content"]))

    def replace(self, name: str, content: bytes) -> None:
        self.status.value = _said(f"Reading {name}…")
        self.upload.take(name, content)
        self.file.value = ()  # so that the same file can be chosen again
        self.restore()

    def change(self, name: str, shown: str) -> None:
        if not self.restoring:
            self.status.value = _said(f"Reading {self.upload.name}…")
            lines = [line.strip() for line in shown.splitlines() if line.strip()]
            self.upload.settle(**{name: lines if name == "text" else self.choices[name][shown]})
            self.status.value = self.report()

    def restore(self) -> None:
        """Make every widget agree with the upload."""
        upload, self.restoring = self.upload, True
        self.choices["sheet"] = {"the first": 0} | {repr(name): name for name in upload.sheets}
        try:
            for name, choices in self.choices.items():
                self.inputs[name].options = list(choices)
                current = (shown for shown, value in choices.items() if value == upload.options[name])
                self.inputs[name].value = next(current, None)
            self.inputs["text"].value = "\n".join(upload.options["text"])
        finally:
            self.restoring = False
        self.inputs["sheet"].disabled, self.forget.disabled = not upload.sheets, not upload.name
        self.settings.layout.display = None if upload.name else "none"
        self.status.value = self.report()

    def report(self) -> str:
        upload = self.upload
        if not upload.name:
            return _said(WAITING)
        warnings = "".join(_said(f"Warning: {warning}") for warning in upload.warnings)
        if upload.table is None:
            return _said(f"✗ {upload.name} could not be read. {upload.error}", "alert") + warnings
        rows, columns = upload.table.shape
        size = f"{counted(rows, 'row')}, {counted(columns, 'column')}"
        preview = upload.table.head(4).to_html(index=False, max_cols=12, na_rep="", border=0)  # pandas escapes it
        return (
            _said(f"✓ {upload.name}: {size}. Check the first rows, then run the cells below.")
            + warnings
            + f'<div class="jp-RenderedHTMLCommon mathjax_ignore" style="overflow-x: auto">{preview}</div>'
            + _said(f"The same in code: {upload.as_code()}", "note")
        )


def _said(text: str, role: str = "status") -> str:
    return f'<div role="{role}" style="line-height: 1.5; margin: 0.3em 0; font-size: 14px">{escape(text)}</div>'
