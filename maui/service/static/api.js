// Requests to the service. Whatever goes wrong is an Error with a message for people.
export const address = (path, query = {}) => `v1/${path}?${new URLSearchParams(query)}`;

export async function request(method, path, { query, form, json } = {}) {
  const options = { method };
  if (json) Object.assign(options, { body: JSON.stringify(json), headers: { "Content-Type": "application/json" } });
  if (form) {
    options.body = new FormData();
    for (const [name, value] of Object.entries(form)) options.body.append(name, value);
  }
  let response, body;
  try {
    response = await fetch(address(path, query), options);
    body = response.headers.get("Content-Type")?.includes("json") && response.status !== 204 ? await response.json() : null;
  } catch {
    throw new Error("The service does not answer. Is it running?");
  }
  if (response.ok) return body;
  throw Object.assign(new Error(body?.detail ?? `The service failed (${response.status}).`), { status: response.status });
}
