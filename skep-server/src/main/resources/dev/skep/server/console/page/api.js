// Calls to the server, within this page's session.

const SESSIONS = "/console/api/sessions";
const GONE = 410;
const TOKEN = "skep.session";

/** Has `token`, `user`, `readOnly` and `database`. Sends `database` when that changes, and `renewed`. */
export const session = new EventTarget();

class Problem extends Error {
  constructor({ code, problem, fix }, status) {
    super(problem);
    Object.assign(this, { code, problem, fix, status });
  }
}

async function send(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Problem({ code: "OFFLINE", problem: "The server does not answer.", fix: "Is it still running?" });
  });
  const isJson = response.headers.get("Content-Type") === "application/json";
  const answer = isJson ? await response.json() : { problem: (await response.text()).trim() };
  if (!response.ok) throw new Problem(answer, response.status);
  return answer;
}

const posting = (body = {}) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

export function address(call, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  return `${location.origin}${SESSIONS}/${session.token}/${call}?${new URLSearchParams(given)}`;
}

async function open() {
  Object.assign(session, await send(location.origin + SESSIONS, posting()));
}

/** Takes up the session that this tab had before a reload, or opens one. */
export async function connect() {
  // The token is stored only while the page is away, or a duplicated tab would share the session.
  session.token = sessionStorage.getItem(TOKEN);
  sessionStorage.removeItem(TOKEN);
  const resumed = session.token && (await send(address("session")).catch(() => null));
  if (resumed) Object.assign(session, resumed);
  else await open();
  addEventListener("pagehide", () => {
    sessionStorage.setItem(TOKEN, session.token);
    fetch(address("leave"), { ...posting(), keepalive: true });
  });
}

let renewal = null;

function renew() {
  renewal ??= open()
    .then(() => ["database", "renewed"].forEach((name) => session.dispatchEvent(new Event(name))))
    .finally(() => (renewal = null));
  return renewal;
}

async function inSession(call, parameters, options) {
  const token = session.token;
  try {
    return await send(address(call, parameters), options);
  } catch (problem) {
    if (problem.status !== GONE) throw problem;
    if (token === session.token) await renew();
    // A statement could mean something else in a new session, and a run's number would.
    if (options || parameters?.run !== undefined) throw problem;
    return send(address(call, parameters));
  }
}

export const get = (call, parameters) => inSession(call, parameters);

export const post = (call, parameters, body) => inSession(call, parameters, posting(body));

export function noteDatabase(database) {
  if (database === session.database) return;
  session.database = database;
  session.dispatchEvent(new Event("database"));
}

export const isOver = (status) => status.state !== "PENDING" && status.state !== "RUNNING";

/** Reports a run's status, with all its outcomes, until it is over. The server paces the calls. */
export async function follow(first, report) {
  for (let status = first; ; ) {
    noteDatabase(status.database);
    report(status);
    if (isOver(status)) return status;
    const settled = status.outcomes.slice(0, -1);
    status = await get("status", { run: status.run, since: settled.length });
    status.outcomes = settled.concat(status.outcomes);
  }
}
