// The way back: to the list that a view was opened from, with its filters, its scroll position and its focus.

/** What is on the screen. `address` is `hash` without the page whose details lie over the view. */
const shown = { view: null, hash: null, address: null, entry: null };

/** By address, where the reader was on leaving it. */
const places = new Map();

/** Browsers forget the entries past 50. */
const SURE_STEPS = 40;

const VIEW_NAMES = {
  overview: "the overview",
  causes: "the causes",
  cause: "the cause",
  plan: "the plan",
  review: "the review",
  clusters: "the clusters",
  cluster: "the cluster",
  group: "the group",
  pages: "the pages",
  compare: "the comparison",
  passages: "the passages",
  passage: "the passage",
  findings: "the findings",
};

/** Notes in a new entry of the history which other view led to it, and how many steps back that lies. */
function markEntry(isSameView) {
  const { hash, entry } = shown;
  const liesOverView = address.get("page") && shown.address === addressWith({ page: null });
  const follows = liesOverView && (hash === shown.address || entry.panels > 0);
  const panels = follows ? (entry.panels ?? 0) + 1 : 0;
  history.replaceState(isSameView ? { ...entry, steps: entry.steps + 1, panels } : { origin: hash, steps: 1 }, "");
}

/** Closing a panel undoes the steps that opened it, so that Back does not open it again. */
function leavePanel() {
  const { panels } = history.state ?? {};
  if (panels > 0 && panels < SURE_STEPS) return history.go(-panels);
  history.replaceState({ ...history.state, panels: 0 }, "", addressWith({ page: null }));
  show();
}

/** `href` and `label` are for a view that was opened by its address. */
function backLink(href, label) {
  const { origin } = history.state;
  if (!origin) return h("a.back", { href }, label);
  const onclick = (event) => {
    const { steps } = history.state ?? {};
    if (opensElsewhere(event) || !(steps < SURE_STEPS)) return;
    event.preventDefault();
    history.go(-steps);
  };
  const name = origin.match(/[?&]page=/) ? "the page" : named(VIEW_NAMES, viewOf(origin));
  return h("a.back", { href: origin, onclick }, `Back to ${name ?? VIEW_NAMES.overview}`);
}

/** An address always draws the same controls, so a control is known by its place among them. */
const controls = () => [...byId("view").querySelectorAll("a, button, input")];

function notePlace() {
  places.set(shown.address, { control: controls().indexOf(document.activeElement), scroll: scrollY });
}

function takePlace({ control = -1, scroll = 0 } = {}) {
  scrollTo(0, scroll);
  if (control >= 0) controls()[control]?.focus({ preventScroll: true });
}
