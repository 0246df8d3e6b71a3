import http from "k6/http";

export const options = {
  scenarios: {
    steady: {
      executor: "constant-arrival-rate",
      rate: Number(__ENV.RATE),
      duration: `${__ENV.DURATION}s`,
      preAllocatedVUs: 100,
    },
  },
};

export default function () {
  http.get(`http://127.0.0.1:${__ENV.PORT}/`);
}
