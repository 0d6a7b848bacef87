// A gallery's large view, and a video's player. Without this script, both are ordinary links.
{
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function play(cover) {
    const title = cover.querySelector("strong").textContent;
    const player = cover.dataset.player
      ? make("iframe", {
          src: cover.dataset.player,
          allow: "autoplay; encrypted-media; fullscreen; picture-in-picture",
          // YouTube refuses to play for a page that does not name its site.
          referrerPolicy: "strict-origin-when-cross-origin",
          title,
        })
      : make("video", { src: cover.href, controls: true, autoplay: true, playsInline: true, ariaLabel: title });
    cover.replaceWith(player);
    player.focus();
  }

  // An open picture has its own entry in the history, so that Back closes it.
  const pictures = [...document.querySelectorAll(".sf-enlarge")];
  function showAsInHistory() {
    const [dialog, link] = [document.querySelector(".sf-large-view"), pictures[sfPlace.recall("picture")]];
    if (!link) dialog?.close();
    else if (!dialog) enlarge(link);
  }

  function enlarge(first) {
    const gallery = first.closest(".sf-gallery");
    const links = [...gallery.querySelectorAll(".sf-enlarge")];
    const dialog = make("dialog", { className: "sf-large-view" });
    const figure = make("figure", { ariaLive: "polite" });
    let at = links.indexOf(first);

    const step = (by) => {
      at = (at + by + links.length) % links.length;
      const link = links[at];
      const caption = link.parentElement.querySelector("figcaption")?.cloneNode(true) ?? make("figcaption");
      if (links.length > 1) caption.append(make("small", { textContent: `${at + 1} / ${links.length}` }));
      const picture = make("img", { src: link.href, alt: link.ariaLabel });
      picture.dataset.sfLook = link.querySelector("img")?.dataset.sfLook ?? "plain";
      figure.replaceChildren(picture, caption);
      dialog.ariaLabel = link.ariaLabel;
      sfPlace.keep("picture", pictures.indexOf(link));
    };
    const button = (name, onclick) =>
      make("button", { type: "button", className: `sf-${name}`, ariaLabel: gallery.dataset[name], onclick });

    dialog.append(button("close", () => dialog.close()), figure);
    if (links.length > 1) dialog.append(button("previous", () => step(-1)), button("next", () => step(1)));
    const rightwards = getComputedStyle(gallery).direction === "rtl" ? -1 : 1;
    dialog.onkeydown = ({ key }) => {
      const by = { ArrowLeft: -rightwards, ArrowRight: rightwards }[key];
      if (by) step(by);
    };
    dialog.onclick = ({ target }) => target.matches("dialog, figure") && dialog.close();
    let touched = 0;
    dialog.addEventListener("touchstart", ({ touches }) => (touched = touches[0].clientX), { passive: true });
    dialog.addEventListener("touchend", ({ changedTouches }) => {
      const moved = touched - changedTouches[0].clientX;
      if (Math.abs(moved) > 60 && visualViewport.scale === 1) step(Math.sign(moved) * rightwards);
    });
    dialog.onclose = () => {
      dialog.remove();
      links[at].focus();
      if (sfPlace.recall("picture") !== undefined) history.back();
    };
    step(0);
    document.body.append(dialog);
    dialog.showModal();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest?.(".sf-play, .sf-enlarge");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.matches(".sf-play")) return play(link);
    history.pushState(history.state, "");
    enlarge(link);
  });
  addEventListener("popstate", showAsInHistory);
  showAsInHistory();
}
