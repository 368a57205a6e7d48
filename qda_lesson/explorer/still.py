"""A picture that stands in for a widget where there is no kernel, as on GitHub."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..drawing.picture import Picture

Bundle = tuple[dict[str, Any], dict[str, Any]]


def with_still(widget: dict[str, Any], picture: "Picture") -> Bundle:
    """Both outputs in one. JupyterLab prefers the widget, and other readers fall back on the picture."""
    data, metadata = picture._repr_mimebundle_()
    return {**data, **widget}, metadata
