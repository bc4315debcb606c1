// Drives Citolab's player, whose elements are QTI 3.0's own.

async function show(xml) {
  const source = new DOMParser().parseFromString(xml, "text/xml").documentElement;
  const asHtml = (node) => {
    if (node.nodeType !== Node.ELEMENT_NODE || node.localName === "math") {
      return document.importNode(node, true);
    }
    const element = document.createElement(node.localName);
    for (const { name, value } of node.attributes) element.setAttribute(name, value);
    element.append(...[...node.childNodes].map(asHtml));
    return element;
  };
  const item = asHtml(source);
  document.body.replaceChildren(item);
  await Promise.all([item, ...item.querySelectorAll("*")].map((one) => one.updateComplete));
  return item;
}

// For each set of responses: the score, and the feedback that is then shown.
async function mark([xml, attempts]) {
  const item = await show(xml);
  const feedback = [...item.querySelectorAll("qti-modal-feedback")];
  return attempts.map((responses) => {
    item.resetResponses();
    for (const [name, value] of Object.entries(responses)) item.updateResponseVariable(name, value);
    item.processResponse(true, false);
    const shown = feedback.filter((one) => item.getOutcome(one.outcomeIdentifier).value === "SHOWN");
    return [Number(item.getOutcome("SCORE").value), shown.map((one) => one.textContent)];
  });
}
