"""`python -m tools.site` builds build/site, with the slides if `make slides` has made them."""

from .. import ROOT
from . import build

slides = ROOT / "build/slides"
build(ROOT / "build/site", slides if (slides / "index.html").exists() else None)
print("Built build/site. To read it here, run: python -m http.server --bind 127.0.0.1 --directory build/site")
