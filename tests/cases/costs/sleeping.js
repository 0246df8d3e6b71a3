import http from "k6/http";
import { sleep } from "k6";

// Only the slower side crosses it.
export const options = { thresholds: { http_req_duration: ["avg<10"] } };

export default function () {
  http.get(`http://127.0.0.1:${__ENV.PORT}/`);
  sleep(0.1);
}
