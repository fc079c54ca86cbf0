// What this browser remembers. It may refuse, or be full, and the page works all the same.

export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`skep.${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`skep.${name}`, JSON.stringify(value));
  } catch {
    // It is only a convenience.
  }
}

const SECRET_SETTING = /(\bset\s+[^=;]{0,200}(?:password|secret|token|credential|[._]key|\.sas)[^=;]{0,200}=)[^;]*/gi;

/** A script as it may be stored. */
export const withoutSecrets = (script) => script.replace(SECRET_SETTING, "$1***");
