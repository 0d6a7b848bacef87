// Keeps the fields of the documents' form true to the server's offers and to each other.
const keepChoices = (form) => {
  const fields = form.elements;
  const named = [...fields].filter((field) => field.name);
  const more = form.querySelector("#more");
  let offers;

  // Only what the user has set is kept, so that each other field follows the page and the document.
  const { page, ...chosen } = JSON.parse(sessionStorage.getItem("sf-preview-choices")) ?? {};
  if (page !== location.pathname) delete chosen.person;

  const read = (field) => (field.type === "checkbox" ? (field.checked ? "yes" : "") : field.value);
  const offer = () => offers.what.find(({ value }) => value === fields.what.value);

  const fill = (list, choices) => {
    list.querySelectorAll(":scope > :not([value=''])").forEach((each) => each.remove());
    for (const { value, label, group } of choices) {
      if (group && list.lastElementChild?.label !== group) {
        list.append(Object.assign(document.createElement("optgroup"), { label: group }));
      }
      (group ? list.lastElementChild : list).append(new Option(label, value));
    }
  };

  const restore = (field, otherwise = "") => {
    const value = chosen[field.name] ?? otherwise;
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = value;
    if (field.selectedIndex < 0) field.value = otherwise;
    if (field.selectedIndex < 0) field.selectedIndex = 0;
  };

  const followDocument = () => {
    fill(fields.format, offer().formats);
    restore(fields.format);
    restore(fields.person, offer().owner);
  };

  // A field that is hidden is disabled too, so that it is neither checked nor sent.
  const hideUnused = () => {
    for (const field of named) {
      const fitsFormat = offers.onlyFor[field.name]?.includes(fields.format.value) ?? true;
      const isUsed = field === fields.public ? !offer().isPrivate : fitsFormat;
      field.closest("label").hidden = field.disabled = !isUsed || field.options?.length === 0;
    }
    const { length } = named.filter((each) => more.contains(each) && !each.disabled && read(each));
    form.querySelector("#count").textContent = length ? ` (${length} set)` : "";
  };

  form.addEventListener("input", ({ target }) => {
    chosen[target.name] = read(target);
    if (target === fields.what && offer().isPage) delete chosen.person;
    sessionStorage.setItem("sf-preview-choices", JSON.stringify({ ...chosen, page: location.pathname }));
    if (target === fields.what) followDocument();
    hideUnused();
  });
  // The browser cannot point at a mistake in a closed fold.
  more.addEventListener("invalid", () => (more.open = true), { capture: true });

  return {
    offer(given) {
      offers = given;
      for (const name of ["what", "person", "design", "language"]) fill(fields[name], offers[name]);
      fill(fields.style.list, offers.style);
      named.forEach((field) => restore(field));
      followDocument();
      hideUnused();
    },
    values() {
      const values = Object.fromEntries(named.filter((each) => !each.disabled).map((each) => [each.name, read(each)]));
      // A page is its owner's already, and naming someone would narrow its lists to them.
      if (offer().isPage && values.person === offer().owner) delete values.person;
      return values;
    },
  };
};
