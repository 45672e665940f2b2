// Resolves once the page has been drawn again. A tab in the background is not drawn, so there is a limit.
export default () =>
  new Promise((done) => {
    requestAnimationFrame(() => requestAnimationFrame(done));
    setTimeout(done, 200);
  });
