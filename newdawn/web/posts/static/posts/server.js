// The editor's requests. Each failure is thrown as an error whose message is for the writer.

const meta = document.querySelector("meta[name=editor-routes]");
export const routes = meta && { game: meta.content, ...meta.dataset };

const SIGNED_OUT = "Your sign-in has expired. Reload the page to sign in: this tab keeps your text.";
const FAILURES = { 401: SIGNED_OUT, 403: SIGNED_OUT, 429: "That was too many in a minute. Wait a little." };
const OFFLINE = "The server did not answer. Try again.";

export async function ask(area, route, fields, options) {
  const body = fields && new FormData();
  for (const [name, value] of Object.entries(fields ?? {})) body.append(name, value);
  // The second header makes an expired sign-in a 401, and not a redirect.
  const headers = { "X-CSRFToken": area.form.elements.csrfmiddlewaretoken?.value, "HX-Request": "true" };
  const response = await fetch(route, { method: body ? "POST" : "GET", body, headers, ...options }).catch(() => null);
  if (response?.ok) return response.json();
  const refusal = response?.status === 400 && (await response.json().catch(() => null));
  throw new Error(refusal?.message ?? FAILURES[response?.status] ?? OFFLINE);
}
