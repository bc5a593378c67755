// How the parts of the page hear of each other:
//   asking   a question is about to be sent        answer   an answer or a refusal has come
//   cleared  the conversation is empty again       fault    something failed
//   taught   the domain's words have changed      draft    a spoken turn's likely answer has come or gone

const listeners = { asking: [], answer: [], cleared: [], draft: [], fault: [], taught: [] };

export const on = (name, listener) => listeners[name].push(listener);

export const emit = (name, detail) => listeners[name].forEach((listener) => listener(detail));
