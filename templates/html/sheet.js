// Keeps a draft of the inputs in localStorage, and downloads them as a JSON answer file.
const EMPTY_CELL = "_";
const NONE_OPTION = "none";

const bar = document.querySelector(".download-bar");
const statusElement = bar.querySelector("[role=status]");
const studentInput = document.querySelector("#student-id");
const fields = [...document.querySelectorAll(".response")];
const { course, title, code, student, partCount } = bar.dataset;
// Every file: URL may share one localStorage, so each key names its paper.
// This prefix is draft format 1: a draft of another shape needs another prefix.
const keyPrefix = `drillbook:${JSON.stringify([course, title, code, student])}:`;
const memoryStorage = new Map(); // Holds what localStorage refuses.

function readItem(name) {
  if (memoryStorage.has(name)) return memoryStorage.get(name);
  try {
    return JSON.parse(localStorage.getItem(keyPrefix + name));
  } catch {
    return null;
  }
}

function writeItem(name, value) {
  try {
    localStorage.setItem(keyPrefix + name, JSON.stringify(value));
    memoryStorage.delete(name);
  } catch {
    memoryStorage.set(name, value);
  }
}

const listInputs = (element) => [...element.querySelectorAll("input, textarea")];
const isOption = (input) => input.type === "radio" || input.type === "checkbox";

function readValues(element) {
  return listInputs(element).filter((input) => !isOption(input) || input.checked).map((input) => input.value);
}

// Semicolons separate a grid's cells, so that a comma in a cell can mark decimals.
function formatAnswer(field) {
  const values = readValues(field).map((value) => value.trim());
  if (!values.some(Boolean)) return "";
  if (field.dataset.type !== "grid") return values.join(", ");
  const rows = [...field.querySelectorAll(".cells > div")].map(
    (row) => `[${readValues(row).map((value) => value.trim() || EMPTY_CELL).join("; ")}]`,
  );
  return rows.length === 1 ? rows[0] : `[${rows.join(", ")}]`;
}

function buildAnswerFile() {
  const answers = Object.fromEntries(fields.map((field) => [field.dataset.part, formatAnswer(field)]));
  return { student: student || studentInput?.value.trim() || "", sheet: code, answers };
}

function showStatus(text, isWarning) {
  if (statusElement.textContent !== text) statusElement.textContent = text;
  statusElement.classList.toggle("bad", isWarning);
}

const isDownloaded = () => readItem("download")?.content === JSON.stringify(buildAnswerFile());

function updateStatus() {
  for (const field of fields) field.querySelector("output").textContent = formatAnswer(field);
  const answerCount = fields.filter(formatAnswer).length;
  const download = readItem("download");
  const sentences = [`${answerCount} of ${fields.length} answered.`];
  if (isDownloaded()) sentences.push(`Now hand in ${download.name}.`);
  else if (memoryStorage.size) sentences.push("This browser keeps no draft: download before you close it.");
  else if (download) sentences.push("Changed since your download: download again.");
  else if (answerCount) sentences.push("Draft saved, not handed in.");
  showStatus(sentences.join(" "), !isDownloaded() && Boolean(download || memoryStorage.size));
}

// Each part has its own key, so that a second tab cannot overwrite the other parts.
function saveField(field) {
  writeItem(field.dataset.part, readValues(field));
  updateStatus();
}

function restoreDraft() {
  for (const field of fields) {
    const values = readItem(field.dataset.part) ?? [];
    listInputs(field).forEach((input, index) => {
      if (isOption(input)) input.checked = values.includes(input.value);
      else input.value = values[index] ?? "";
    });
  }
  if (studentInput) studentInput.value = readItem("student") ?? "";
  updateStatus();
}

function uncheckConflictingOptions(field, changedInput) {
  for (const input of listInputs(field)) {
    if (input !== changedInput && [input.value, changedInput.value].includes(NONE_OPTION)) input.checked = false;
  }
}

function downloadAnswers() {
  const file = buildAnswerFile();
  if (!fields.some(formatAnswer)) return showStatus("Nothing to download: no part is answered.", true);
  if (studentInput && !file.student) {
    studentInput.focus();
    return showStatus("Type your student id first.", true);
  }
  const name = `answers-${file.student}-${code}.json`.replace(/[^\p{L}\p{N}.-]/gu, "_");
  const blob = new Blob([`${JSON.stringify(file, null, 2)}\n`], { type: "application/json" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name }).click();
  writeItem("download", { name, content: JSON.stringify(file) });
  updateStatus();
}

function attachListeners() {
  for (const field of fields) {
    field.addEventListener("input", ({ target }) => {
      if (target.type === "checkbox") uncheckConflictingOptions(field, target);
      saveField(field);
    });
    field.querySelector("button")?.addEventListener("click", () => {
      for (const input of listInputs(field)) input.checked = false;
      listInputs(field)[0].focus();
      saveField(field);
    });
  }
  studentInput?.addEventListener("input", () => {
    writeItem("student", studentInput.value);
    updateStatus();
  });
  bar.querySelector("button").addEventListener("click", downloadAnswers);
  addEventListener("storage", restoreDraft);
  addEventListener("pageshow", restoreDraft);
  addEventListener("beforeunload", (event) => {
    if (memoryStorage.size && !isDownloaded()) event.preventDefault();
  });
}

// A template override may omit inputs. The page then refers to answers.txt instead.
if (fields.length === Number(partCount)) {
  attachListeners();
  restoreDraft();
  document.documentElement.classList.add("interactive");
}
