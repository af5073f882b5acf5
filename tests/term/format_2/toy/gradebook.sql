PRAGMA application_id = 1953523570;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE actions (
    id INTEGER PRIMARY KEY,
    batch INTEGER NOT NULL,  -- shared by the answers that one key marked
    undoes INTEGER,  -- the batch that this one takes back
    at TEXT NOT NULL,
    marker TEXT NOT NULL,
    student TEXT NOT NULL,
    item TEXT NOT NULL,  -- of the rubric, or a task
    upload TEXT NOT NULL,  -- the digest of the files that were read
    decision BLOB NOT NULL  -- JSON: the level or the points, the comments, the flag
);
INSERT INTO "actions" VALUES(1,1,NULL,'2026-12-31T11:18:42+00:00','Sample Marker','12','proof','785a4bd94946d6331c1b4dc8',CAST('{"level":"Complete.","points":1.5,"scale":[1.5,0.0],"comments":[1],"overrules":[["/home/teacher/marks-one","785a4bd94946d6331c1b4dc8",1.0]]}' AS BLOB));
INSERT INTO "actions" VALUES(2,2,NULL,'2026-12-31T11:18:42+00:00','','12','article','785a4bd94946d6331c1b4dc8',CAST('{"level":"Clear.","points":0.5,"scale":[0.5,0.0],"overrules":[["/home/teacher/marks-one","785a4bd94946d6331c1b4dc8",0.0]]}' AS BLOB));
INSERT INTO "actions" VALUES(3,2,NULL,'2026-12-31T11:18:42+00:00','','11','article','5ed5494f5ac6a53d7ad9fd2d',CAST('{"level":"Clear.","points":0.5,"scale":[0.5,0.0],"overrules":[["/home/teacher/marks-one","5ed5494f5ac6a53d7ad9fd2d",0.5]]}' AS BLOB));
INSERT INTO "actions" VALUES(4,4,NULL,'2026-12-31T11:18:42+00:00','','11','extra','5ed5494f5ac6a53d7ad9fd2d',CAST('{"level":"None.","points":0,"scale":[1.0,0.0],"overrules":[["/home/teacher/marks-one","5ed5494f5ac6a53d7ad9fd2d",1.0]]}' AS BLOB));
INSERT INTO "actions" VALUES(5,5,4,'2026-12-31T11:18:42+00:00','','11','extra','5ed5494f5ac6a53d7ad9fd2d',CAST('{}' AS BLOB));
INSERT INTO "actions" VALUES(6,6,NULL,'2026-12-31T11:18:42+00:00','Sample Marker','12','double','785a4bd94946d6331c1b4dc8',CAST('{"points":0.75,"flag":"À revoir."}' AS BLOB));
CREATE TABLE bookmarks (  -- the page of the reports at which an item was read
    upload TEXT NOT NULL,
    item TEXT NOT NULL,
    page INTEGER NOT NULL  -- from 0; -1 is the notebook above them
);
INSERT INTO "bookmarks" VALUES('5ed5494f5ac6a53d7ad9fd2d','proof',0);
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
INSERT INTO "by_hand" VALUES('11','proof','/home/teacher/marks-one','marks-one.csv, cell H2','5ed5494f5ac6a53d7ad9fd2d',1.25,'');
INSERT INTO "by_hand" VALUES('11','article','/home/teacher/marks-one','marks-one.csv, cell I2','5ed5494f5ac6a53d7ad9fd2d',0.5,'');
INSERT INTO "by_hand" VALUES('11','extra','/home/teacher/marks-one','marks-one.csv, cell J2','5ed5494f5ac6a53d7ad9fd2d',1.0,'');
INSERT INTO "by_hand" VALUES('11','','/home/teacher/marks-one','marks-one.csv, cell K2','5ed5494f5ac6a53d7ad9fd2d',NULL,'Très bien.');
INSERT INTO "by_hand" VALUES('12','proof','/home/teacher/marks-one','marks-one.csv, cell H3','785a4bd94946d6331c1b4dc8',1.0,'');
INSERT INTO "by_hand" VALUES('12','article','/home/teacher/marks-one','marks-one.csv, cell I3','785a4bd94946d6331c1b4dc8',0.0,'');
CREATE TABLE comments (  -- each wording of each comment of the bank
    id INTEGER NOT NULL,
    at TEXT NOT NULL,
    marker TEXT NOT NULL,
    item TEXT NOT NULL,
    text TEXT NOT NULL,  -- empty once it is removed
    deduction REAL NOT NULL
);
INSERT INTO "comments" VALUES(1,'2026-12-31T11:18:42+00:00','Sample Marker','proof','Il manque $x$.',0.5);
INSERT INTO "comments" VALUES(1,'2026-12-31T11:18:42+00:00','','proof','Il manque $x > 0$.',0.25);
CREATE TABLE comparisons (  -- whether two uploads give the same answer
    item TEXT NOT NULL,
    earlier TEXT NOT NULL,
    later TEXT NOT NULL,
    is_same INTEGER NOT NULL
);
CREATE TABLE contents (  -- each distinct file, once
    sha256 TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
);
INSERT INTO "contents" VALUES('315d429b7714cedb6ad04ac31240145257692630457f3c88253c5beceac76027',CAST('%PDF' AS BLOB));
INSERT INTO "contents" VALUES('2b848545286d1b5b446e3f58b28a452cd070a752948ac4bf1ccb30d8d7253583',CAST('def double(x): return 2 * abs(x)
def quadruple(x): return 4 * x
' AS BLOB));
INSERT INTO "contents" VALUES('79101fb81d7c83b7472e1af3663738b68fcbf7605a2e8d42237e6e04694b9d37',CAST('def double(x): return x**2
' AS BLOB));
INSERT INTO "contents" VALUES('d378c09abdab63363683cc9e1ea79063c1c708ab07146a586b85a4960c9874c9',CAST('x = 1;' AS BLOB));
INSERT INTO "contents" VALUES('a746912479deb9743231f759280ef68e0731765f0e36d9339e3c7adb5fcc26de',CAST('Read me.' AS BLOB));
INSERT INTO "contents" VALUES('452a712ff67642262879ef35a795939c625b8307a8b84ff9fe3de2d514413842',CAST('def double(x): return 2 * x
def octuple(x): return double(quadruple(x))
' AS BLOB));
CREATE TABLE facts (  -- JSON: the assignment's id, the lists of students, the last exports
    name TEXT PRIMARY KEY,
    value BLOB NOT NULL
);
INSERT INTO "facts" VALUES('assignment',CAST('"toy"' AS BLOB));
INSERT INTO "facts" VALUES('platform list',CAST('[{"id":"11","name":"Élise Exemple","email":"elise@example.org","team":"","submitted":"2026-11-30T23:59:00","due":null,"is_draft":false,"platform":"moodle"},{"id":"12","name":"Noé Spécimen","email":"noe@example.org","team":"","submitted":"2026-12-02T00:10:00","due":null,"is_draft":false,"platform":"moodle"},{"id":"13","name":"Zoé Témoin","email":"zoe@example.org","team":"","submitted":"2026-11-30T10:00:00","due":null,"is_draft":false,"platform":"moodle"},{"id":"14","name":"Loïc Fictif","email":"loic@example.org","team":"","submitted":null,"due":null,"is_draft":false,"platform":"moodle"},{"id":"15","name":"Anne Modèle","email":"anne@example.org","team":"","submitted":"2026-11-30T09:00:00","due":null,"is_draft":false,"platform":"moodle"}]' AS BLOB));
INSERT INTO "facts" VALUES('own list',CAST('[{"id":"11","name":"","email":"","team":"A","submitted":null,"due":null,"is_draft":false,"platform":""},{"id":"14","name":"","email":"","team":"A","submitted":null,"due":null,"is_draft":false,"platform":""}]' AS BLOB));
INSERT INTO "facts" VALUES('language',CAST('"fr"' AS BLOB));
INSERT INTO "facts" VALUES('exports',CAST('{"csv":{"11":12.17,"12":6.64,"13":14.0,"14":12.17,"15":null}}' AS BLOB));
CREATE TABLE levels (  -- points in place of the assignment's
    at TEXT NOT NULL,
    marker TEXT NOT NULL,
    item TEXT NOT NULL,
    text TEXT NOT NULL,
    declared REAL NOT NULL,  -- the assignment's; the row lapses when those change
    points REAL NOT NULL
);
INSERT INTO "levels" VALUES('2026-12-31T11:18:42+00:00','','article','Clear.',0.5,1.0);
CREATE TABLE results (  -- only ever added to; a student's last row counts
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL,
    graded_at TEXT NOT NULL,
    provenance BLOB NOT NULL,  -- JSON
    result BLOB NOT NULL  -- JSON, a submission of `grade --json`
);
INSERT INTO "results" VALUES(1,'11','2026-12-26T10:13:00+00:00',CAST('{"upload":"5ed5494f5ac6a53d7ad9fd2d","label":"a2c3f2975eb9464fb35c009e","course":"29d64e064a33fdca224f2475","grader":"d3cd7dbfec103cf08b742d07","libraries":"Python 3.11, numpy 2.4.6, scipy 1.17.1, scikit-learn 1.9.1, matplotlib 3.11.2, pandas 3.1.2, hypothesis 6.177.3, clarabel 0.11.1","seed":7,"follow_through":true,"language":"fr"}' AS BLOB),CAST('{"student":"11","name":"Élise Exemple","status":"graded","score":1.25,"max_score":8.0,"reason":null,"confined":true,"flags":[],"files":["compte rendu.pdf","tp.py"],"tasks":[{"id":"double","status":"partial","score":0.25,"max_score":1.0,"hint":"The sign is lost.","file":"tp.py","followed_through":[],"notes":[],"checks":[{"id":"zero","title":"Zero stays zero.","status":"passed","weight":0,"earned":0,"message":"","snippet":""},{"id":"positive","title":"Positive entries are doubled.","status":"passed","weight":1,"earned":1,"message":"","snippet":""},{"id":"negative","title":"Negative entries are doubled.","status":"failed","weight":3,"earned":0,"message":"Le résultat : [10.38, 12.66] ; on attendait [-10.38, -12.66] (erreur relative de 2, pour une tolérance de 1e-06).","snippet":"import numpy as np\nx = np.array([-5.19, -6.33])\nprint(double(x))"}]},{"id":"quadruple","status":"passed","score":1.0,"max_score":1.0,"hint":"","file":"tp.py","followed_through":[],"notes":[],"checks":[{"id":"quadruple","title":"Entries are multiplied by 4.","status":"passed","weight":1,"earned":1,"message":"","snippet":""}]},{"id":"octuple","status":"missing","score":0,"max_score":1.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"octuple","title":"Entries are multiplied by 8.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]},{"id":"solve","status":"missing","score":0,"max_score":1.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"solve","title":"The residual is zero.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]},{"id":"own_solve","status":"missing","score":0,"max_score":2.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"own_solve","title":"The residual is zero.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]},{"id":"iterate","status":"missing","score":0,"max_score":1.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"iterate","title":"The function is applied n times.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]},{"id":"draw","status":"missing","score":0,"max_score":1.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"draw","title":"A curve goes through the entries.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]}]}' AS BLOB));
INSERT INTO "results" VALUES(2,'12','2026-12-26T10:13:00+00:00',CAST('{"upload":"80dec69163ede6b65ffa3fad","label":"1d573e61ce4277246ec534a7","course":"29d64e064a33fdca224f2475","grader":"d3cd7dbfec103cf08b742d07","libraries":"Python 3.11, numpy 2.4.6, scipy 1.17.1, scikit-learn 1.9.1, matplotlib 3.11.2, pandas 3.1.2, hypothesis 6.177.3, clarabel 0.11.1","seed":7,"follow_through":true,"language":"fr"}' AS BLOB),CAST('{"student":"12","name":"Noé Spécimen","status":"graded","score":0.0,"max_score":8.0,"reason":null,"confined":true,"flags":[],"files":["tp.py"],"tasks":[{"id":"double","status":"failed","score":0.0,"max_score":1.0,"hint":"This is the square.","file":"tp.py","followed_through":[],"notes":[],"checks":[{"id":"zero","title":"Zero stays zero.","status":"passed","weight":0,"earned":0,"message":"","snippet":""},{"id":"positive","title":"Positive entries are doubled.","status":"failed","weight":1,"earned":0,"message":"Le résultat : [1, 9] ; on attendait [2, 6] (erreur relative de 0.5, pour une tolérance de 1e-06).","snippet":"import numpy as np\nx = np.array([1.0, 3.0])\nprint(double(x))"},{"id":"negative","title":"Negative entries are doubled.","status":"failed","weight":3,"earned":0,"message":"Le résultat : [26.9361, 40.0689] ; on attendait [-10.38, -12.66] (erreur relative de 3.9, pour une tolérance de 1e-06).","snippet":"import numpy as np\nx = np.array([-5.19, -6.33])\nprint(double(x))"}]},{"id":"quadruple","status":"missing","score":0,"max_score":1.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"quadruple","title":"Entries are multiplied by 4.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]},{"id":"octuple","status":"missing","score":0,"max_score":1.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"octuple","title":"Entries are multiplied by 8.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]},{"id":"solve","status":"missing","score":0,"max_score":1.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"solve","title":"The residual is zero.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]},{"id":"own_solve","status":"missing","score":0,"max_score":2.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"own_solve","title":"The residual is zero.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]},{"id":"iterate","status":"missing","score":0,"max_score":1.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"iterate","title":"The function is applied n times.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]},{"id":"draw","status":"missing","score":0,"max_score":1.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"draw","title":"A curve goes through the entries.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]}]}' AS BLOB));
INSERT INTO "results" VALUES(3,'13','2026-12-26T10:13:00+00:00',CAST('{"upload":"8095060aab532589ee338031","label":"3aaac1154c382596283611c7","course":"29d64e064a33fdca224f2475","grader":"d3cd7dbfec103cf08b742d07","libraries":"Python 3.11, numpy 2.4.6, scipy 1.17.1, scikit-learn 1.9.1, matplotlib 3.11.2, pandas 3.1.2, hypothesis 6.177.3, clarabel 0.11.1","seed":7,"follow_through":true,"language":"fr"}' AS BLOB),CAST('{"student":"13","name":"Zoé Témoin","status":"empty","score":null,"max_score":8.0,"reason":"Le travail est en Matlab : il sera noté par l''enseignant.","confined":null,"flags":["There is Matlab code: mark it by hand."],"files":["tp.m"],"tasks":[]}' AS BLOB));
INSERT INTO "results" VALUES(4,'15','2026-12-26T10:13:00+00:00',CAST('{"upload":"","label":"6530c59ab3c9d2fea711721d","course":"29d64e064a33fdca224f2475","grader":"d3cd7dbfec103cf08b742d07","libraries":"Python 3.11, numpy 2.4.6, scipy 1.17.1, scikit-learn 1.9.1, matplotlib 3.11.2, pandas 3.1.2, hypothesis 6.177.3, clarabel 0.11.1","seed":7,"follow_through":true,"language":"fr"}' AS BLOB),CAST('{"student":"15","name":"Anne Modèle","status":"unreadable","score":null,"max_score":8.0,"reason":"''tp.zip'' est endommagé, ou n''est pas un zip.","confined":null,"flags":[],"files":[],"tasks":[]}' AS BLOB));
INSERT INTO "results" VALUES(5,'README','2026-12-26T10:13:00+00:00',CAST('{"upload":"169f54455f95f591670c5f2f","label":"a9cc17478f50717cf877cf79","course":"29d64e064a33fdca224f2475","grader":"d3cd7dbfec103cf08b742d07","libraries":"Python 3.11, numpy 2.4.6, scipy 1.17.1, scikit-learn 1.9.1, matplotlib 3.11.2, pandas 3.1.2, hypothesis 6.177.3, clarabel 0.11.1","seed":7,"follow_through":true,"language":"fr"}' AS BLOB),CAST('{"student":"README","name":null,"status":"empty","score":null,"max_score":8.0,"reason":"Il n''y a pas de code Python.","confined":null,"flags":["This is not named like the Moodle or Canvas submissions, so it may not be a student''s.","There is no code: look at the files and mark by hand."],"files":["README.txt"],"tasks":[]}' AS BLOB));
INSERT INTO "results" VALUES(6,'12','2026-12-26T10:13:04+00:00',CAST('{"upload":"785a4bd94946d6331c1b4dc8","label":"1d573e61ce4277246ec534a7","course":"29d64e064a33fdca224f2475","grader":"d3cd7dbfec103cf08b742d07","libraries":"Python 3.11, numpy 2.4.6, scipy 1.17.1, scikit-learn 1.9.1, matplotlib 3.11.2, pandas 3.1.2, hypothesis 6.177.3, clarabel 0.11.1","seed":7,"follow_through":true,"language":"fr"}' AS BLOB),CAST('{"student":"12","name":"Noé Spécimen","status":"graded","score":2.0,"max_score":8.0,"reason":null,"confined":true,"flags":[],"files":["tp.py"],"tasks":[{"id":"double","status":"passed","score":1.0,"max_score":1.0,"hint":"","file":"tp.py","followed_through":[],"notes":[],"checks":[{"id":"zero","title":"Zero stays zero.","status":"passed","weight":0,"earned":0,"message":"","snippet":""},{"id":"positive","title":"Positive entries are doubled.","status":"passed","weight":1,"earned":1,"message":"","snippet":""},{"id":"negative","title":"Negative entries are doubled.","status":"passed","weight":3,"earned":3,"message":"","snippet":""}]},{"id":"quadruple","status":"missing","score":0,"max_score":1.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"quadruple","title":"Entries are multiplied by 4.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]},{"id":"octuple","status":"passed","score":1.0,"max_score":1.0,"hint":"","file":"tp.py","followed_through":["quadruple"],"notes":["Report d''erreur : évaluée avec une version correcte de `quadruple` à la place de la vôtre."],"checks":[{"id":"octuple","title":"Entries are multiplied by 8.","status":"passed","weight":1,"earned":1,"message":"","snippet":""}]},{"id":"solve","status":"missing","score":0,"max_score":1.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"solve","title":"The residual is zero.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]},{"id":"own_solve","status":"missing","score":0,"max_score":2.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"own_solve","title":"The residual is zero.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]},{"id":"iterate","status":"missing","score":0,"max_score":1.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"iterate","title":"The function is applied n times.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]},{"id":"draw","status":"missing","score":0,"max_score":1.0,"hint":"","file":null,"followed_through":[],"notes":[],"checks":[{"id":"draw","title":"A curve goes through the entries.","status":"skipped","weight":1,"earned":0,"message":"","snippet":""}]}]}' AS BLOB));
CREATE TABLE seal (digest TEXT NOT NULL);
INSERT INTO "seal" VALUES('0f1f2a34496b5bb944a57f434a917d582046b59bd870e8eaf34df60e489b2752');
CREATE TABLE uploads (  -- JSON: each file's name and sha256, and what intake did not open
    digest TEXT PRIMARY KEY,
    manifest BLOB NOT NULL
);
INSERT INTO "uploads" VALUES('5ed5494f5ac6a53d7ad9fd2d',CAST('{"files":{"compte rendu.pdf":"315d429b7714cedb6ad04ac31240145257692630457f3c88253c5beceac76027","tp.py":"2b848545286d1b5b446e3f58b28a452cd070a752948ac4bf1ccb30d8d7253583"},"refused":[]}' AS BLOB));
INSERT INTO "uploads" VALUES('80dec69163ede6b65ffa3fad',CAST('{"files":{"tp.py":"79101fb81d7c83b7472e1af3663738b68fcbf7605a2e8d42237e6e04694b9d37"},"refused":[]}' AS BLOB));
INSERT INTO "uploads" VALUES('8095060aab532589ee338031',CAST('{"files":{"tp.m":"d378c09abdab63363683cc9e1ea79063c1c708ab07146a586b85a4960c9874c9"},"refused":[]}' AS BLOB));
INSERT INTO "uploads" VALUES('169f54455f95f591670c5f2f',CAST('{"files":{"README.txt":"a746912479deb9743231f759280ef68e0731765f0e36d9339e3c7adb5fcc26de"},"refused":[]}' AS BLOB));
INSERT INTO "uploads" VALUES('785a4bd94946d6331c1b4dc8',CAST('{"files":{"tp.py":"452a712ff67642262879ef35a795939c625b8307a8b84ff9fe3de2d514413842"},"refused":[]}' AS BLOB));
CREATE INDEX results_by_student ON results (student, id);
CREATE TRIGGER unseal_facts_insert AFTER insert ON facts BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_facts_update AFTER update ON facts BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_facts_delete AFTER delete ON facts BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_uploads_insert AFTER insert ON uploads BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_uploads_update AFTER update ON uploads BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_uploads_delete AFTER delete ON uploads BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_results_insert AFTER insert ON results BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_results_update AFTER update ON results BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_results_delete AFTER delete ON results BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_by_hand_insert AFTER insert ON by_hand BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_by_hand_update AFTER update ON by_hand BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_by_hand_delete AFTER delete ON by_hand BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_actions_insert AFTER insert ON actions BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_actions_update AFTER update ON actions BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_actions_delete AFTER delete ON actions BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_comments_insert AFTER insert ON comments BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_comments_update AFTER update ON comments BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_comments_delete AFTER delete ON comments BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_levels_insert AFTER insert ON levels BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_levels_update AFTER update ON levels BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_levels_delete AFTER delete ON levels BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_comparisons_insert AFTER insert ON comparisons BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_comparisons_update AFTER update ON comparisons BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_comparisons_delete AFTER delete ON comparisons BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_bookmarks_insert AFTER insert ON bookmarks BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_bookmarks_update AFTER update ON bookmarks BEGIN DELETE FROM seal; END;
CREATE TRIGGER unseal_bookmarks_delete AFTER delete ON bookmarks BEGIN DELETE FROM seal; END;
COMMIT;
