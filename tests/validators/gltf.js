// Runs Khronos's validator on each file named, and fails on any error or warning, or if nothing moves.
const fs = require("fs");
const path = require("path");
const validator = require("gltf-validator");

async function main() {
  for (const file of process.argv.slice(2)) {
    const { issues, info } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)));
    console.log(
      `${path.basename(file)}: ${issues.numErrors} errors, ${issues.numWarnings} warnings, ` +
        `${info.totalTriangleCount} triangles, ${info.animationCount} animations`,
    );
    for (const issue of issues.messages.filter((issue) => issue.severity <= 1).slice(0, 10)) {
      console.log(`  ${issue.pointer}: ${issue.message}`);
    }
    if (issues.numErrors + issues.numWarnings > 0 || info.totalTriangleCount === 0 || info.animationCount === 0) {
      process.exitCode = 1;
    }
  }
}

main().catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
