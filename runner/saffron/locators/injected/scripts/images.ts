// Waits for every image. A picture of the whole page also shows those that would load only when scrolled to.
export default async () => {
  const loading = [...document.images].filter((image) => !image.complete);
  for (const image of loading) image.loading = "eager";
  await Promise.allSettled(loading.map((image) => image.decode()));
};
