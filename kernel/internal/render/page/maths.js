// MathJax reads this as it starts. The delimiters are JupyterLab's.
Object.assign(window, {
  MathJax: {
    tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]], processEscapes: true },
    options: { enableMenu: false }, // its items would load more of MathJax
  },
});
