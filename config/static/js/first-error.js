// Brings a refused form's first error into view.

document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
