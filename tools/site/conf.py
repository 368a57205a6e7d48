"""Sphinx's settings."""

from tools.assets import MATHJAX_CONFIG

project = html_title = "QDA and shrinkage"
language = "en"
extensions = ["myst_nb", "sphinx.ext.githubpages"]
include_patterns = ["*.md", "docs/*.md", "figures/*.md", "notebooks/*.ipynb", "qda_lesson/experiments/data/*.md"]

myst_enable_extensions = ["dollarmath", "html_image"]
myst_dmath_double_inline = True
myst_heading_anchors = 4  # As GitHub names them, so that one link serves both.
nb_execution_mode = "off"  # The stored outputs are the verified ones.
nb_render_markdown_format = "myst"
nb_render_text_lexer = "none"
highlight_language = "none"

mathjax_path = "mathjax/startup.js"
mathjax_config_path = "narrow.js"
mathjax4_config = MATHJAX_CONFIG

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["site.css"]
html_favicon = "static/icon.svg"
html_copy_source = html_show_copyright = html_use_index = False
pygments_style, pygments_dark_style = "a11y-light", "a11y-dark"
html_theme_options = {
    "top_of_page_buttons": [],
    **{
        f"{theme}_css_variables": {f"color-brand-{part}": blue for part in ("primary", "content", "visited")}
        for theme, blue in [("light", "#0067a1"), ("dark", "#56b4e9")]
    },
}
