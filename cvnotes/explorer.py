"""A figure with controls. The site's extension draws the same frames in advance."""

import math
from collections.abc import Callable, Iterable
from html import escape
from itertools import islice
from numbers import Real
from typing import Any

MAX_FRAMES = 200


class Control:
    """One of an explorer's controls: a slider for numbers, else a set of buttons.

    Used in "Training error is too optimistic".

    Args:
        values: The values that it can take.
        label: What the reader sees. The default is its keyword, with spaces.
        start: The value that it starts on. The default is the first.
    """

    def __init__(self, values: Any, *, label: str = "", start: Any = None) -> None:
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise TypeError(f"A control needs a list of values, not {values!r}.")
        self.values, self.label = list(islice(values, MAX_FRAMES + 1)), label
        kinds = set(map(type, self.values))
        self.is_slider = bool not in kinds and all(issubclass(k, Real) for k in kinds)
        self.texts = [f"{v:.10g}" if self.is_slider else str(v) for v in self.values]
        if not self.values or len(set(self.texts)) < len(self.texts):
            raise ValueError("A control needs one or more values, all different.")
        if start is not None and start not in self.values:
            raise ValueError(f"start must be one of {self.texts}, not {start!r}.")
        self.start = 0 if start is None else self.values.index(start)


class Explorer:
    """Show what `draw` draws, with a control for each of its arguments.

    End a notebook cell with it. Nothing is drawn until then. Every frame takes the
    layout of the first, so keep the axes fixed.
    Used in "Training error is too optimistic".

    Args:
        draw: Takes one value of each control by keyword, and returns a figure and a
            plain-text caption that states its finding and serves as its alt text.
        controls: For each argument of `draw`, a list of values or a `Control`.
            There may be at most 200 combinations.

    >>> from cvnotes import Explorer, plots
    >>> def draw(slope):
    ...     fig, ax = plots.figure()
    ...     ax.plot([0, 1], [0, slope])
    ...     return fig, f"The line rises by {slope}."
    >>> Explorer(draw, slope=[1, 2, 3])
    Explorer(slope)
    """

    def __init__(self, draw: Callable[..., tuple[Any, str]], **controls: Any) -> None:
        if not callable(draw) or not controls:
            raise TypeError("Explorer needs a function and at least one control.")
        self.draw = draw
        self.controls = {
            name: values if isinstance(values, Control) else Control(values)
            for name, values in controls.items()
        }
        if math.prod(len(c.values) for c in self.controls.values()) > MAX_FRAMES:
            raise ValueError(f"The controls exceed the limit of {MAX_FRAMES} frames.")
        self.start = tuple(control.start for control in self.controls.values())
        self._frames: dict[tuple[int, ...], tuple[str, str]] = {}
        self._layout: list[Any] = []

    def __repr__(self) -> str:
        return f"Explorer({', '.join(self.controls)})"

    def labelled(self) -> list[tuple[str, Control]]:
        return [(c.label or n.replace("_", " "), c) for n, c in self.controls.items()]

    def frame(self, positions: tuple[int, ...]) -> tuple[str, str]:
        """Return the SVG and the caption for one position of each control."""
        from .plots import to_svg

        if positions not in self._frames:
            chosen = zip(self.controls.items(), positions, strict=True)
            drawn = self.draw(**{name: c.values[at] for (name, c), at in chosen})
            if not (isinstance(drawn, tuple) and hasattr(drawn[0], "savefig")):
                raise TypeError("draw must end with `return figure, caption`.")
            figure, caption = drawn
            self._settle(figure)
            self._frames[positions] = to_svg(figure), str(caption)
        return self._frames[positions]

    def _settle(self, figure: Any) -> None:
        """Reuse the first layout: the axes hold still, and a frame costs half."""
        import matplotlib.pyplot

        matplotlib.pyplot.close(figure)  # If pyplot made it, it would show it again.
        if len(self._layout) != len(figure.axes):
            figure.draw_without_rendering()
            self._layout = [ax.get_position() for ax in figure.axes]
        with matplotlib.rc_context({"figure.constrained_layout.use": False}):
            figure.set_layout_engine(None)
        for ax, position in zip(figure.axes, self._layout, strict=True):
            ax.set_position(position)

    def picture(self, positions: tuple[int, ...]) -> str:
        from .plots import image_tag

        svg, caption = self.frame(positions)
        style = "line-height:1.4;max-width:600px"
        opening = f'<p class="cv-caption" aria-live="polite" style="{style}">'
        return f"{image_tag(svg, caption)}{opening}{escape(caption)}</p>"

    def widget(self) -> Any:
        """Return the ipywidgets form, which draws each frame when it is asked for."""
        import ipywidgets

        picture = ipywidgets.HTML(self.picture(self.start))
        selectors = [
            (ipywidgets.SelectionSlider if c.is_slider else ipywidgets.ToggleButtons)(
                options=c.texts,
                index=c.start,
                description=label,
                style={"description_width": "initial"},
                layout={"width": "100%", "max_width": "600px"},
            )
            for label, c in self.labelled()
        ]

        def redraw(_: Any) -> None:
            picture.value = self.picture(tuple(each.index for each in selectors))

        for selector in selectors:
            selector.observe(redraw, "index")
        return ipywidgets.VBox([*selectors, picture])

    def _ipython_display_(self) -> None:
        from IPython.display import display

        # Spelt out, since ipywidgets 7, which Colab has, cannot be asked for it.
        model_id = self.widget().model_id
        view = {"version_major": 2, "version_minor": 0, "model_id": model_id}
        text = f"{self!r}: {self.frame(self.start)[1]}"  # For nbval to guard.
        bundle = {"application/vnd.jupyter.widget-view+json": view, "text/plain": text}
        display(bundle, raw=True)
