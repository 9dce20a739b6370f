require("./bundle.cjs").loadBundle("thread-helper").run();
