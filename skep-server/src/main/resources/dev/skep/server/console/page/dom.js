// The only way in which the page makes elements. A string always becomes text, never markup.

function fill(element, parts) {
  for (const part of parts.flat(Infinity)) {
    if (part instanceof Node || typeof part === "string" || typeof part === "number") element.append(part);
    else if (part) Object.entries(part).forEach(([name, value]) => set(element, name, value));
  }
  return element;
}

function set(element, name, value) {
  if (name === "style") Object.entries(value).forEach(([key, each]) => element.style.setProperty(key, each));
  else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else if (name === "class") element.classList.add(...Object.keys(value).filter((key) => value[key]));
  else if (name.startsWith("aria-") ? value != null : value != null && value !== false)
    element.setAttribute(name, value);
}

/** `h("a.link", {href}, "text")`. Parts are children or objects of attributes; null and false are left out. */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, parts);
}

export const svg = (tag, ...parts) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), parts);

/** Replaces an element's children, by the rules of `h`. */
export function render(element, ...parts) {
  element.replaceChildren();
  return fill(element, parts);
}

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** Wraps an asynchronous function so that only its latest call's answer or failure is acted on. */
export function latestOnly(ask, onAnswer, onProblem) {
  let calls = 0;
  return async (...parameters) => {
    const call = ++calls;
    const [act, value] = await ask(...parameters).then(
      (answer) => [onAnswer, answer],
      (problem) => [onProblem, problem],
    );
    if (call === calls) act(value);
  };
}

export function debounced(millis, action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, millis);
  };
}
