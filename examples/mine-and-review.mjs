import { mine, openSample, render, review } from "precedent-review";

const diff = `--- a/diffusion/load.py
+++ b/diffusion/load.py
@@ -1 +1,2 @@
 import torch
+weights = torch.load(path, weights_only=False)
`;

// For your own history: openStore("data/reviews.db", { readonly: true })
const store = await openSample();
const skill = await mine(store, { category: "diffusion" });
console.log(Object.keys(render(skill)).join("\n"));

const { findings } = await review(diff, { skills: [skill], store });
for (const { severity, path, line, title, precedents } of findings) {
  console.log(`${severity} ${path}:${line} ${title} (${precedents.length} precedents)`);
}
store.close();
