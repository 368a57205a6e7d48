// On a phone, equations that stand side by side go one under the other. MathJax would break inside one of them.
if (matchMedia("(max-width: 30em)").matches) MathJax.tex = { macros: { qquad: "\\newline" } };
