export default {
  // Relative addresses let the site be served from any folder.
  base: "./",
  // Most of the script is three.js.
  build: { chunkSizeWarningLimit: 1000 },
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
};
