// Sets up the list of the build's problems and notes, and returns the function that fills it.
const listProblems = (panel) => {
  const [summary, problemList, noteList] = panel.querySelectorAll("summary, pre");

  // The choice outlasts reloads. Until there is one, problems open the list and notes do not.
  const choice = () => `sf-preview-${problemList.textContent ? "problems" : "notes"}`;
  summary.addEventListener("click", () => sessionStorage.setItem(choice(), !panel.open));

  const counted = ({ length }, noun) => length && `${length} ${noun}${length > 1 ? "s" : ""}`;

  let showing = "";
  return ({ problems, notes }) => {
    const findings = JSON.stringify([problems, notes]);
    if (findings === showing) return;
    showing = findings;
    const counts = [counted(problems, "problem"), counted(notes, "note")].filter(Boolean);
    summary.textContent = counts.join(", ");
    problemList.role = problems.length ? "alert" : null;
    problemList.textContent = problems.join("\n");
    noteList.textContent = notes.map((note) => `Note: ${note}`).join("\n");
    panel.hidden = !counts.length;
    panel.open = JSON.parse(sessionStorage.getItem(choice())) ?? problems.length > 0;
  };
};
