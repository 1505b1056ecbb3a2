-- No table here holds what a real user has said, unless an editor has made a case of it.

-- A deleted suite keeps its row without a definition, so that its name never has one version twice.
create table suites (
    project    uuid not null,
    name       text collate "C" not null,
    version    int not null,
    -- All but the cases, which can be megabytes.
    settings   json,
    cases      json not null,
    case_count int not null,
    gates      boolean not null,
    samples    boolean not null,
    -- It gates or has gated, and config-service has yet to hear of this version.
    untold     boolean not null,
    updated_at timestamptz not null default now(),
    primary key (project, name)
);
create index suites_untold on suites (project) where untold;

-- An eval run, a replay, or the live runs of one revision that a suite samples. The last kind never ends.
create table evaluations (
    id          uuid primary key,
    position    bigint generated always as identity,
    project     uuid not null,
    kind        text not null,
    -- Empty for a replay.
    suite       text collate "C" not null,
    version     int not null,
    revision    int not null,
    status      text not null default 'running',
    -- How many of its trials go side by side.
    width       int not null,
    total       int not null,
    done        int not null default 0,
    scored      int not null default 0,
    score_sum   double precision not null default 0,
    -- It ends only after that one has.
    follows     uuid,
    terms       json not null,
    outcome     json,
    -- A replica is drawing its outcome.
    claimed_until timestamptz not null default '-infinity',
    created_at  timestamptz not null default now(),
    ended_at    timestamptz
);
create index evaluations_listed on evaluations (project, kind, suite, position);
create index evaluations_by_revision on evaluations (project, suite, revision, position);
create index evaluations_with_work on evaluations (project) where status = 'running' and done < total;
create index evaluations_to_end on evaluations (project) where status = 'running' and kind <> 'sample';

-- One try of a case, one conversation of a replay, or one sampled run.
create table trials (
    id            uuid primary key,
    position      bigint generated always as identity,
    evaluation    uuid not null references evaluations on delete cascade,
    -- What it is about, for its readers.
    subject       json not null,
    -- What is to be done. Whoever stores the result takes this away, so there is only one.
    task          json,
    result        json,
    claimed_until timestamptz not null default '-infinity',
    created_at    timestamptz not null default now()
);
create index trials_in_order on trials (evaluation, position);
create index trials_to_do on trials (evaluation, position) where task is not null;
create index trials_by_age on trials (created_at);
