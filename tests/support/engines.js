// Reads {server, file, urls, settings} and prints where that host's own engine sends each URL.

const { server, file, urls, settings } = JSON.parse(require("fs").readFileSync(0, "utf8"));

async function netlify() {
  const rules = await require("netlify-redirector").parsePlain(file, {});
  return (url) => {
    const request = { scheme: url.protocol.slice(0, -1), host: url.hostname, path: url.pathname };
    const rule = rules.match({ ...request, query: url.search.slice(1), getHeader: () => "", getCookie: () => "" });
    return rule?.force && rule.status === 301 ? rule.to : null;
  };
}

function vercel() {
  const { routes, error } = require("@vercel/routing-utils").getTransformedRoutes({ ...JSON.parse(file), ...settings });
  if (error) throw new Error(error.message);
  return function targetOf(url) {
    const holds = ({ type, key, value }) => (type === "host" ? value.eq === url.hostname : url.searchParams.has(key));
    const route = routes.find(
      ({ src, has = [], missing = [] }) => new RegExp(src).test(url.pathname) && has.every(holds) && !missing.some(holds),
    );
    // The settings answer with a 308, after which the rules get their turn.
    if (route?.status === 308) {
      return targetOf(new URL(url.pathname.replace(new RegExp(route.src), route.headers.Location) + url.search, url));
    }
    return route?.status === 301 ? route.headers.Location : null;
  };
}

Promise.resolve({ netlify, vercel }[server]()).then((targetOf) => {
  const absolute = (url) => targetOf(new URL(url))?.replace(/^\//, `${new URL(url).origin}/`) ?? null;
  console.log(JSON.stringify(urls.map(absolute)));
});
