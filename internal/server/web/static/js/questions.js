// A save may be answered with a question further up or down the page, where nobody would see it.

const questions = () => [...document.querySelectorAll(".clash:not([hidden]), .problem, .onward")];

/** @param {Element} question */
const gist = (question) => `${question.closest("[id]")?.id} ${question.textContent}`;

/** Call it before a save. After it, the result scrolls to the first new question, and leaves the keyboard where it is. */
export function watchQuestions() {
  const asked = new Set(questions().map(gist));
  return () => questions().find((question) => !asked.has(gist(question)))?.scrollIntoView({ block: "nearest" });
}
