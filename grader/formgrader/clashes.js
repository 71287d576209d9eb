// Each save of the formgrader's says what the page last saw, and a clash is put to the user.
for (const Model of [Grade, Comment]) {
  Model.prototype.parse = function (stored) {
    this.seen = stored;
    return stored;
  };

  Model.prototype.sync = function (method, model, options) {
    const typed = this.toJSON();
    const send = () =>
      new Promise((done) => {
        const error = (reply, ...more) => {
          if (reply.status !== 409) return done(options.error(reply, ...more));
          const { question, stored } = reply.responseJSON;
          this.seen = stored;
          done(confirm(question) ? send() : options.success(stored));
        };
        const success = (stored) => done(options.success(stored));
        const attrs = { ...typed, seen: this.seen };
        Backbone.sync(method, model, { ...options, attrs, success, error });
      });
    // One at a time, or a quick second save would clash with the first.
    this.saving = (this.saving ?? Promise.resolve()).then(send);
    return this.saving;
  };
}
