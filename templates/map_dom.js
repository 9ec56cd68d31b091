// Small tools for making elements. Text only ever goes in as text, never as markup.

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

function link(text, href, className) {
  const made = element("a", className, text);
  made.href = href;
  return made;
}

function counted(phrase, count) {
  return phrase.replace("{count}", count);
}
