// Talks to the desk's program.

const RESULT_PERIOD = 200; // milliseconds between looks at a file that is being answered

// What a person can be told as it stands.
export class Refusal extends Error {}

// Who is signed in: {name, maxUpload}.
export const session = {};

export const escaped = (path) => path.split("/").map(encodeURIComponent).join("/");
export const outboxAddress = (path) => `/outbox/${escaped(path)}`;

const route = (name, path) => `/_private/${name}${path ? `/${escaped(path)}` : ""}`;
const UNREACHABLE = "the desk can't be reached; check the connection, and try again";

function answerOf(status, text) {
  let answer;
  try {
    answer = JSON.parse(text);
  } catch {
    throw new Refusal(`the server answered with status ${status}`);
  }
  if (status === 401 && session.name) {
    dispatchEvent(new Event("signedout"));
  }
  if (status >= 400) {
    throw new Refusal(answer.error);
  }
  return answer;
}

async function call(address, options) {
  let response, text;
  try {
    response = await fetch(address, options);
    text = await response.text();
  } catch {
    throw new Refusal(UNREACHABLE);
  }
  return answerOf(response.status, text);
}

export const get = (name, path, parameters) =>
  call(route(name, path) + (parameters ? `?${new URLSearchParams(parameters)}` : ""));

export const post = (name, path, body, options) =>
  call(route(name, path), { method: "POST", body: JSON.stringify(body), ...options });

export const signOut = () => call(route("session"), { method: "DELETE" });

export async function download(address) {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) {
    throw new Refusal(response ? "that file is no longer kept" : UNREACHABLE);
  }
  return response.blob();
}

// Resolves, once the file is safe in the inbox, to the path that it got there.
export async function upload(path, contents, onProgress = () => {}) {
  if (contents.size > session.maxUpload) {
    throw new Refusal(
      `the desk takes at most ${Math.floor(session.maxUpload / 2 ** 20)} MB at once`,
    );
  }
  const request = new XMLHttpRequest();
  await new Promise((resolve, reject) => {
    request.open("PUT", `/inbox/${escaped(path)}`);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onload = resolve;
    request.onerror = () => reject(new Refusal("the upload broke off, and nothing of it was kept"));
    request.send(contents);
  });
  return answerOf(request.status, request.responseText).path;
}

export const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

// Resolves to {out, err, warn}. Until then `onWait` gets the reason, where there is one.
export async function resultOf(path, onWait) {
  for (let looks = 1; session.name; looks++) {
    await pause(RESULT_PERIOD * Math.min(5, Math.ceil(looks / 15)));
    const result = await get("result", path).catch((error) => ({ reason: error.message }));
    if (typeof (result.out ?? result.err) === "string") {
      return result;
    }
    onWait(result.reason);
  }
  throw new Refusal("you are signed out");
}

// Calls back with each change of an exam's {version, isWritten, isRunning}, and with null while the
// desk is out of reach. A hidden window lets its stream go, since a browser has only six for a site.
export function follow(folder, onChange, signal) {
  let source, retry;
  const connect = () => {
    source?.close();
    clearTimeout(retry);
    if (!document.hidden && !signal.aborted) {
      source = new EventSource(route("events", folder));
      source.onmessage = (event) => onChange(JSON.parse(event.data));
      source.onerror = () => {
        source.close();
        retry = setTimeout(reconnect, 1000);
      };
    }
  };
  const reconnect = async () => {
    const who = await get("session").catch(() => null);
    if (who?.name === null) {
      dispatchEvent(new Event("signedout"));
    } else if (!signal.aborted) {
      dispatchEvent(new Event("deskcut"));
      if (!who) {
        onChange(null);
      }
      connect();
    }
  };
  document.addEventListener("visibilitychange", connect, { signal });
  signal.addEventListener("abort", connect);
  connect();
}

// Makes a function that runs `task`, one run at a time. Calls during a run share the next.
export function inTurn(task) {
  let last = Promise.resolve();
  let next = null;
  return () => {
    next ??= last.then(() => {
      next = null;
      return task();
    });
    last = next.catch(() => {});
    return next;
  };
}
