// Users' text is only ever set as text nodes.
export default ({ data, parentElement, setTriggerValue }) => {
  let sheet = parentElement.querySelector(".sheet");
  if (!sheet) {
    sheet = parentElement.appendChild(document.createElement("div"));
    sheet.className = "sheet";
    sheet.tabIndex = 0;
  }

  const passage = (piece, text) => {
    const element = document.createElement("span");
    element.className = `passage ${piece.isLeftOut ? "left-out" : "kept"}`;
    element.dataset.start = piece.start;
    const label = element.appendChild(document.createElement("span"));
    label.className = "label";
    label.textContent = piece.label;
    element.appendChild(document.createElement(piece.isLeftOut ? "s" : "u")).textContent = text;
    if (piece.isFixed) {
      element.title = "What both sides share says nothing of style, so it never counts.";
      return element;
    }
    element.role = "button";
    element.tabIndex = 0;
    element.title = piece.isLeftOut ? "Click to keep this in" : "Click to leave this out";
    const decide = () => setTriggerValue("decision", [piece.start, !piece.isLeftOut]);
    element.onclick = decide;
    element.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      decide();
    };
    return element;
  };

  const nodes = data.flatMap((piece) =>
    piece.messages.flatMap((text, number) => {
      const rule = number ? [document.createElement("hr")] : [];
      if (!piece.label) return [...rule, text];
      const words = text.trimEnd();
      return [...rule, passage(piece, words), text.slice(words.length)];
    }),
  );

  const focused = sheet.getRootNode().activeElement?.dataset?.start;
  const scrolled = sheet.scrollTop;
  const content = document.createDocumentFragment();
  for (const node of nodes) content.append(node);
  sheet.replaceChildren(content);
  sheet.scrollTop = scrolled;
  if (focused) sheet.querySelector(`[data-start="${focused}"]`)?.focus({ preventScroll: true });
};
