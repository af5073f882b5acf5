PRAGMA application_id = 1953523570;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE by_hand (
    student TEXT NOT NULL,
    item TEXT NOT NULL,  -- of the rubric; empty for a comment
    sheet TEXT NOT NULL,  -- its absolute path, without the suffix
    cell TEXT NOT NULL,
    upload TEXT NOT NULL,  -- the digest of the files that were marked
    points REAL,
    comment TEXT NOT NULL,
    PRIMARY KEY (student, item, sheet)
);
CREATE TABLE contents (  -- each distinct file, once
    sha256 TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
);
INSERT INTO "contents" VALUES('9056f82680bdbc6b79ac01a4426e36acd36819b5b399c12fd814b3aa3f8169c3',CAST('id,prediction
12,1
13,-1
14,-1
15,-1
16,-1
17,1
18,-1
19,-1
20,-1
21,1
22,1
23,1
' AS BLOB));
INSERT INTO "contents" VALUES('e8416000e400ba61408c4e602afa7463200044bc30c7afdcef1e005b30b1f3fa',CAST('id,prediction
12,1
13,-1
14,1
15,-1
16,1
17,-1
18,-1
19,1
20,-1
21,1
22,-1
23,-1
' AS BLOB));
INSERT INTO "contents" VALUES('cafe75d0787b92b58260738f082e026d26ce0674a6156db9dc339b9854bdb094',CAST('id,prediction
12,1
13,-1
14,1
15,1
16,1
17,-1
18,-1
19,1
20,1
21,1
22,1
23,1
' AS BLOB));
INSERT INTO "contents" VALUES('f474145a9799522c63f161112275be8a466258ffd599960bb01f87ef57ca0ef9',CAST('id,prediction
12,-1
13,-1
14,-1
15,-1
16,-1
17,-1
18,1
19,1
20,1
21,1
22,1
23,1
' AS BLOB));
CREATE TABLE facts (  -- JSON: the assignment's id, the lists of students, the last exports
    name TEXT PRIMARY KEY,
    value BLOB NOT NULL
);
INSERT INTO "facts" VALUES('assignment',CAST('"challenge"' AS BLOB));
INSERT INTO "facts" VALUES('language',CAST('"en"' AS BLOB));
INSERT INTO "facts" VALUES('own list',CAST('[{"id":"a","name":"","email":"","team":"One","submitted":null,"due":null,"is_draft":false,"platform":""},{"id":"b","name":"","email":"","team":"One","submitted":null,"due":null,"is_draft":false,"platform":""},{"id":"c","name":"","email":"","team":"Two","submitted":null,"due":null,"is_draft":false,"platform":""},{"id":"d","name":"","email":"","team":"Three","submitted":null,"due":null,"is_draft":false,"platform":""}]' AS BLOB));
INSERT INTO "facts" VALUES('entries',CAST('[{"student":"a","name":null,"file":"p.csv","received":"2026-06-01T09:00:00+02:00","content":"9056f82680bdbc6b79ac01a4426e36acd36819b5b399c12fd814b3aa3f8169c3","upload":"dc2eaf070257b9bd9399c744","public":0.8333333333333334,"refusal":""},{"student":"b","name":null,"file":"p.csv","received":"2026-06-01T10:00:00+02:00","content":"e8416000e400ba61408c4e602afa7463200044bc30c7afdcef1e005b30b1f3fa","upload":"f5e646fc925d808f48a3771f","public":0.6666666666666666,"refusal":""},{"student":"c","name":null,"file":"p.csv","received":"2026-06-01T11:00:00+02:00","content":"cafe75d0787b92b58260738f082e026d26ce0674a6156db9dc339b9854bdb094","upload":"91700a7ba379d7fa4aea99d3","public":0.6666666666666666,"refusal":""},{"student":"d","name":null,"file":"p.csv","received":"2026-06-01T12:00:00+02:00","content":"f474145a9799522c63f161112275be8a466258ffd599960bb01f87ef57ca0ef9","upload":"c3f8f346f85a11c94bd0d6dc","public":0.3333333333333333,"refusal":""},{"student":"e","name":null,"file":"p.csv","received":"2026-06-01T13:00:00+02:00","content":"47ece301eb4761956d0484d10ec17ed375bd81f1b2acfd37f1479a6f151c527b","upload":"","public":null,"refusal":"p.csv lacks the id 23, which is on line 13 of test.csv. Missing ids: 1."}]' AS BLOB));
INSERT INTO "facts" VALUES('challenge',CAST('{"title":"Challenge","risk_source":"import numpy as np\nfrom numpy.typing import ArrayLike\n\nNAME = \"0-1\"\nPREDICTS = \"class\"\nBOUND = 1  # the risk is the mean of a loss between 0 and this\n\n\ndef risk(y: ArrayLike, prediction: ArrayLike) -> float:\n    return float(np.mean(np.ravel(y) != np.ravel(prediction)))\n","per_day":2,"zone":"Europe/Paris","first_id":12,"labels":[-1.0,1.0,-1.0,1.0,-1.0,-1.0,1.0,1.0,1.0,-1.0,-1.0,-1.0],"is_public":[true,false,false,false,true,true,false,false,true,true,true,false],"example":-1.0,"is_closed":true}' AS BLOB));
INSERT INTO "facts" VALUES('exports',CAST('{"csv":{"a":6.67,"b":6.67,"c":6.67,"d":10.0}}' AS BLOB));
CREATE TABLE results (  -- only ever added to; a student's last row counts
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL,
    graded_at TEXT NOT NULL,
    provenance BLOB NOT NULL,  -- JSON
    result BLOB NOT NULL  -- JSON, a submission of `grade --json`
);
INSERT INTO "results" VALUES(1,'d','2026-12-26T10:13:17+00:00',CAST('{"upload":"c3f8f346f85a11c94bd0d6dc","label":"","course":"","grader":"d3cd7dbfec103cf08b742d07","libraries":"","seed":0,"follow_through":false,"language":"en"}' AS BLOB),CAST('{"student":"d","name":null,"status":"graded","score":10.0,"max_score":20,"reason":null,"confined":null,"flags":[],"files":["p.csv"],"tasks":[{"id":"prediction","status":"partial","score":10.0,"max_score":20,"hint":"","file":"p.csv","followed_through":[],"notes":["The private risk of p.csv is 0.5. 0 earns full marks, and 1 none."],"checks":[]}]}' AS BLOB));
INSERT INTO "results" VALUES(2,'b','2026-12-26T10:13:17+00:00',CAST('{"upload":"f5e646fc925d808f48a3771f","label":"","course":"","grader":"d3cd7dbfec103cf08b742d07","libraries":"","seed":0,"follow_through":false,"language":"en"}' AS BLOB),CAST('{"student":"b","name":null,"status":"graded","score":6.67,"max_score":20,"reason":null,"confined":null,"flags":[],"files":["p.csv"],"tasks":[{"id":"prediction","status":"partial","score":6.67,"max_score":20,"hint":"","file":"p.csv","followed_through":[],"notes":["The private risk of p.csv is 0.6667. 0 earns full marks, and 1 none."],"checks":[]}]}' AS BLOB));
INSERT INTO "results" VALUES(3,'c','2026-12-26T10:13:17+00:00',CAST('{"upload":"91700a7ba379d7fa4aea99d3","label":"","course":"","grader":"d3cd7dbfec103cf08b742d07","libraries":"","seed":0,"follow_through":false,"language":"en"}' AS BLOB),CAST('{"student":"c","name":null,"status":"graded","score":6.67,"max_score":20,"reason":null,"confined":null,"flags":[],"files":["p.csv"],"tasks":[{"id":"prediction","status":"partial","score":6.67,"max_score":20,"hint":"","file":"p.csv","followed_through":[],"notes":["The private risk of p.csv is 0.6667. 0 earns full marks, and 1 none."],"checks":[]}]}' AS BLOB));
CREATE TABLE uploads (  -- JSON: each file's name and sha256, and what intake did not open
    digest TEXT PRIMARY KEY,
    manifest BLOB NOT NULL
);
INSERT INTO "uploads" VALUES('dc2eaf070257b9bd9399c744',CAST('{"files":{"p.csv":"9056f82680bdbc6b79ac01a4426e36acd36819b5b399c12fd814b3aa3f8169c3"},"refused":[]}' AS BLOB));
INSERT INTO "uploads" VALUES('f5e646fc925d808f48a3771f',CAST('{"files":{"p.csv":"e8416000e400ba61408c4e602afa7463200044bc30c7afdcef1e005b30b1f3fa"},"refused":[]}' AS BLOB));
INSERT INTO "uploads" VALUES('91700a7ba379d7fa4aea99d3',CAST('{"files":{"p.csv":"cafe75d0787b92b58260738f082e026d26ce0674a6156db9dc339b9854bdb094"},"refused":[]}' AS BLOB));
INSERT INTO "uploads" VALUES('c3f8f346f85a11c94bd0d6dc',CAST('{"files":{"p.csv":"f474145a9799522c63f161112275be8a466258ffd599960bb01f87ef57ca0ef9"},"refused":[]}' AS BLOB));
CREATE INDEX results_by_student ON results (student, id);
COMMIT;
