// Answers /products/NUMBER with a page of made-up products, on the port in its first argument.
const http = require("http");

http
  .createServer((request, response) => {
    const first = Number(request.url.split("/").pop());
    const products = Array.from({ length: 20 }, (_, i) => ({ id: first + i, name: `product ${first + i}` }));
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify(products));
  })
  .listen(Number(process.argv[2]), "127.0.0.1");
