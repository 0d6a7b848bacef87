// A looping video plays while it is in view, unless the reader asks for less motion or pauses it.
{
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const held = new WeakSet();
  const inView = new IntersectionObserver((changes) => {
    for (const { target: video, isIntersecting } of changes) {
      if (!isIntersecting) {
        if (video.paused && video.played.length) held.add(video);
        else held.delete(video);
        video.pause();
      } else if (calm.matches || held.has(video)) video.preload = "metadata";
      else video.play().then(() => (video.controls = false), () => {});
    }
  });
  const watch = (video) => {
    if (video.hasAttribute("tabindex")) return;
    video.tabIndex = 0;
    for (const name of ["pointerenter", "focus"]) video.addEventListener(name, () => (video.controls = true));
    for (const name of ["mouseleave", "blur"]) video.addEventListener(name, () => (video.controls = video.paused));
    inView.observe(video);
  };
  const videos = document.getElementsByTagName("video");
  const watchAll = () => [...videos].filter((video) => "sfLoop" in video.dataset).forEach(watch);
  watchAll();
  // The filter brings in rows from the other parts of a long list.
  new MutationObserver(watchAll).observe(document.body, { childList: true, subtree: true });
}
