// On our own label alone: a constraint on Sense would bind users' nodes too.
CREATE CONSTRAINT graphwsd_key IF NOT EXISTS FOR (n:Graphwsd) REQUIRE n.key IS UNIQUE
