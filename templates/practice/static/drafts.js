// Mock exam answers in localStorage, where each stays until the server has it.
// A draft is { examId, startedAt, name, fields, typedAt }. Times are seconds on the server's clock.

const KEY_PREFIX = "drillbook-draft-v1:";
const REQUEST_TIMEOUT_MS = 8000;
// A draft for an unknown exam may belong to another history that is served on this port.
const ORPHAN_RETENTION_SECONDS = 30 * 86400;

function getKey({ examId, startedAt, name }) {
  return `${KEY_PREFIX}${examId}:${startedAt}:${name}`;
}

export function storeDraft(draft) {
  localStorage.setItem(getKey(draft), JSON.stringify(draft));
}

export function listDrafts() {
  return Object.entries(localStorage).filter(([key]) => key.startsWith(KEY_PREFIX)).map(([, json]) => JSON.parse(json));
}

// Returns the exam's state, or null if the server did not take `drafts`.
export async function deliverDrafts({ examId, startedAt }, drafts) {
  const fields = drafts.flatMap((draft) => [...draft.fields, [`typed-${draft.name}`, draft.typedAt]]);
  const response = await fetch(`/exam/${examId}/save`, {
    method: "POST",
    body: new URLSearchParams([["started", startedAt], ...fields]),
    keepalive: document.hidden,
    signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
  }).catch(() => null);
  const state = await response?.json().catch(() => null) ?? null;
  for (const draft of drafts) {
    const isOrphan = response?.status === 404 && Date.now() / 1000 - draft.typedAt > ORPHAN_RETENTION_SECONDS;
    const isUnchanged = localStorage.getItem(getKey(draft)) === JSON.stringify(draft);
    if ((state || isOrphan) && isUnchanged) localStorage.removeItem(getKey(draft));
  }
  return state;
}

// Returns whether the server took any draft.
export async function deliverAllDrafts() {
  const groups = Map.groupBy(listDrafts(), (draft) => `${draft.examId}:${draft.startedAt}`);
  const states = await Promise.all([...groups.values()].map((drafts) => deliverDrafts(drafts[0], drafts)));
  return states.some(Boolean);
}
