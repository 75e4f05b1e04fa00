// Reads {server, file, urls} and prints where that host's own engine sends each URL.

const { server, file, urls } = JSON.parse(require("fs").readFileSync(0, "utf8"));

async function netlify() {
  const rules = await require("netlify-redirector").parsePlain(file, {});
  return (url) => {
    const request = { scheme: url.protocol.slice(0, -1), host: url.hostname, path: url.pathname };
    const rule = rules.match({ ...request, query: url.search.slice(1), getHeader: () => "", getCookie: () => "" });
    return rule?.force && rule.status === 301 ? rule.to : null;
  };
}

function vercel() {
  const { routes, error } = require("@vercel/routing-utils").getTransformedRoutes(JSON.parse(file));
  if (error) throw new Error(error.message);
  return (url) => {
    const holds = ({ value }) => value.eq === url.hostname;
    const route = routes.find(({ src, has = [] }) => new RegExp(src).test(url.pathname) && has.every(holds));
    return route?.status === 301 ? route.headers.Location : null;
  };
}

Promise.resolve({ netlify, vercel }[server]()).then((targetOf) => {
  const absolute = (url) => targetOf(new URL(url))?.replace(/^\//, `${new URL(url).origin}/`) ?? null;
  console.log(JSON.stringify(urls.map(absolute)));
});
