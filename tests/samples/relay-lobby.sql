BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('lobby');
CREATE TABLE envelopes (
	room BLOB NOT NULL, 
	position INTEGER NOT NULL, 
	id BLOB NOT NULL, 
	sender BLOB NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (room, position), 
	FOREIGN KEY(room) REFERENCES rooms (address)
);
CREATE TABLE lines (
	"match" BLOB NOT NULL, 
	position INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY ("match", position), 
	FOREIGN KEY("match") REFERENCES matches (id)
);
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',1,'{"match":"0000000000000000000000000000000000000000000000000000000000000000","party":"host","payload":{"dealer":{"head":"8fe4869e062a667b3570f3beedb98223ee6edf3400d9807c50f2ce429e64d407","key":"eac73b2e974c4de7b44cb094aaefcd1e462b22d39b4120978c0c2adf4f8ff52f"},"game":"backgammon","key":"d96da63ed267e963dfecddf7cd43aa9c54b69936f34c0f30eded45cbe49a96eb","name":"Hana","nonce":"7b0fb66f2c4f64756855c8a5f1566f8c","rules":1,"signed":true,"terms":{"automatic_doubles":0,"beavers":false,"clock":{"delay":8,"reserve":30},"cube":true,"jacoby":false,"length":1,"raccoons":false},"typed_dice":false},"prev":"0000000000000000000000000000000000000000000000000000000000000000","seq":0,"signature":"644ce52f82c8c5af17e3189547ac11793c8885214b0ac1cc678e59f180330565ede14e880da4c9dd1b376267903db096e689cb8ddfebeb3a6fb078c8e6541c07","type":"offer","version":1}');
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',2,'{"match":"0000000000000000000000000000000000000000000000000000000000000000","party":"guest","payload":{"head":"8dea90be699aacf8a0dfcf55a966c94203a9863fad1c30a394e30ea41b5fbe07","key":"b38adf18b7b939dd1bbca04ee3ab28e381fc831c13dfc89de7ff5ee541dd650f","name":"Gil"},"prev":"addf4e8ed99f9b6d89f8964dcbbfb29d9ee7e6be52db77981fc44b525e3cda77","seq":1,"signature":"f242140c79c66b75e892110e9622b80b644632d5dab5242ddc36404ab3e696253bf68e05a513a8accbe59e8afe183ad79e48098f2b5309016c1dda108641be05","type":"join","version":1}');
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',3,'{"match":"0000000000000000000000000000000000000000000000000000000000000000","party":"host","payload":{"head":"0c66669f6d915117bc44e4d47f6655c29c20ee10636e6f390d8024b885e97547"},"prev":"c747cf74e999782c6b34697325b8133d737ed80f2012d7c2f2cf8496db709e99","seq":2,"signature":"e95b8f1d8cb6430027ec41b1c4c2ccac41382911ce88186bb2d2b952f3854f3013d244a7f07fb5b0a88ae1c1564855288004c5ebc11db760599cfeb6c04a930b","type":"start","version":1}');
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',4,'{"match":"2d0624b773bf0c4e4a8be1626c74ed4c6893fce46f4bd9f85adb3495bddfa5bb","party":"host","payload":{"link":"5271532fece0aeb4caa32cc22e0ab612e6cb271fa8674b2371b3abcab44e1775"},"prev":"2d0624b773bf0c4e4a8be1626c74ed4c6893fce46f4bd9f85adb3495bddfa5bb","seq":3,"signature":"e697cb85d77a09a64eb654b6b12c34cc9890fd7bdec9c5c01114599d11cbb0a4216d8ec64a2eb5d48dce6365291422aaffb342f9bbd8a3edbc34aa5d16712206","type":"reveal","version":1}');
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',5,'{"match":"2d0624b773bf0c4e4a8be1626c74ed4c6893fce46f4bd9f85adb3495bddfa5bb","party":"guest","payload":{"link":"2497616ddd2d69a8dbceab30a3f19a73e43dd3b7dd719cc62e5461e5a9bddb31"},"prev":"a112dd76dd469b7cd21fcc8e21fa00cd4e4ad2030781086a2a8964a6bcf2abcc","seq":4,"signature":"bb1f8bd75fddac7812aa0dde084a8840b16ffbe50a0cb0dd419df86b103813ca22d2ada70fc31931229fe7288088a91663211152317e3e3206cfeb4eea60d90c","type":"reveal","version":1}');
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',6,'{"match":"2d0624b773bf0c4e4a8be1626c74ed4c6893fce46f4bd9f85adb3495bddfa5bb","party":"dealer","payload":{"link":"f931189071c6582bfaa79301fc241dd00ea87e8b7781ff80063ee4b7409fb62e"},"prev":"740c4a0d948e23e28832965d2947a3157be25f57955fe27e7da06ca73cdbda85","seq":5,"signature":"ec2ec0fbe39104aa200cee65c729a946b7433ed428582ed21d1955546e094c2395973611db519213380c04cf765f4024b5311e4f839cf24b67c82ba728e10103","type":"reveal","version":1}');
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',7,'{"match":"2d0624b773bf0c4e4a8be1626c74ed4c6893fce46f4bd9f85adb3495bddfa5bb","party":"host","payload":{"steps":[[24,3],[24,1]]},"prev":"b52f59baf8bd1be9ca1c1a6be4e871926a31fc9900762f99d680dd1dd2e3f623","seq":6,"signature":"02cbaa4039fd4ba0c45bac054c794c82ef9f0cfd88e227c4f1e89a7c9b4bd50d98f2e67f60761ff3fae22d800c56379a9b5de3e2968b7a9f1918538cbaa41a0b","type":"move","version":1}');
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',8,'{"match":"2d0624b773bf0c4e4a8be1626c74ed4c6893fce46f4bd9f85adb3495bddfa5bb","party":"guest","payload":{"link":"67f1ef9ddefdb5f4b4d517943210df0855c9f125806b5d6c80facc95d3b1aeb6"},"prev":"931472409ce79ed037c1cdee860b6d33f356cd4bfe88143c2eddd83061c2103c","seq":7,"signature":"27c66a885750e087c5f63ce9edf830622e2314c03f80b869ead9591cc6ca88bb918ab345adf39fa44f1f9b0a47ac4fb17e550bcc6fe38b3d310f731e3194810e","type":"reveal","version":1}');
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',9,'{"match":"2d0624b773bf0c4e4a8be1626c74ed4c6893fce46f4bd9f85adb3495bddfa5bb","party":"dealer","payload":{"link":"4b5486cd61397e2e5158aa65738a0735c60a77834d7a4963ba953d222e4bb2d6"},"prev":"d5df720507f1d231c0f06e152378aa074556fd68e0b146c5625fd1bb096bf0ed","seq":8,"signature":"2cd4abdd7d0f4ad9b7dd5fdfe43e7586b7c050311eab982aa03c8e231008cfcc44b0746a380bf7514245aedf371ebcd7dd2f946d170ebfa188f72157d8eadb0c","type":"reveal","version":1}');
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',10,'{"match":"2d0624b773bf0c4e4a8be1626c74ed4c6893fce46f4bd9f85adb3495bddfa5bb","party":"guest","payload":{"steps":[[8,1],[13,3]]},"prev":"09b886fbb1ba90fdca61f431da5f966d4c2088c1e430e1438566388309a2bf76","seq":9,"signature":"6914d5a58bbd518768132969a0bd58f1301eb29c2dcb772d37cef22d6a1b90166d0fdd78e9790bd6179bd26c336a7ef7de23261bd393aa928f940ddc7d21b103","type":"move","version":1}');
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',11,'{"match":"2d0624b773bf0c4e4a8be1626c74ed4c6893fce46f4bd9f85adb3495bddfa5bb","party":"host","payload":{"link":"e8e8d2039eeee5d9345c5174a6b036546b270282835a6daf35a36f20e8b2e869"},"prev":"b2677b97422d6c9b9304e096871e40b1d9852859a4f7faa425c1a5d877787a0e","seq":10,"signature":"c000a5a85871a533727d9c4d8f98788335603467453fc4d16f62a88763e05e34388a8213f3b6fb104b27a36b837b23098ad9acf1d6bc5fe5dc7a8bf845aa5b02","type":"reveal","version":1}');
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',12,'{"match":"2d0624b773bf0c4e4a8be1626c74ed4c6893fce46f4bd9f85adb3495bddfa5bb","party":"dealer","payload":{"link":"ae1dbcf2a3c635acd878055cea34fe254e7d6b4f7fe0338ad745f41e9404a9e7"},"prev":"89e8f49d88e465f2186e7c26b45da75f669c72604400520839ef42ca76d9f958","seq":11,"signature":"f191e80ea946f0ee4ce76a5f46b23a8316525fd5e0c6dafdef09f862267bedae12c8fc8ac2fb8b89ec1cc2670003c99e8aaa29ecd8043ff8db33ab50fe7c3001","type":"reveal","version":1}');
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',13,'{"match":"2d0624b773bf0c4e4a8be1626c74ed4c6893fce46f4bd9f85adb3495bddfa5bb","party":"guest","payload":{},"signature":"c8575c36b601adce9e7f8634c685e1b335df99768ff1a6e8106dea8f3f4290da075a1821400709405b8ef3cc8704e066dd94fb51e023006cf7fc43a01292400a","type":"concede","version":1}');
INSERT INTO "lines" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C',14,'{"match":"2d0624b773bf0c4e4a8be1626c74ed4c6893fce46f4bd9f85adb3495bddfa5bb","party":"dealer","payload":{"ending":"conceded","events":12,"last":"402a9efdc23d4bf3f90fc645c35447c1981aad5c95ff6830054cfbef1353ae40","rated":true,"winner":"host"},"signature":"9dd92aa412023f45fb2095ad53d5b04e45511655ecc49bd71d70f1b817b88f0d886d350d46468fc28897b0b0308568fed7263111a670ed7dea6785408d24360a","type":"result","version":1}');
INSERT INTO "lines" VALUES(X'118D156E47286ECD11957104B59625F7',1,'{"match":"0000000000000000000000000000000000000000000000000000000000000000","party":"host","payload":{"dealer":{"head":"b68eb14b9ee67101c85d78020f4cf5ad6bdc88cf52d18ad977fea3996d7b300d","key":"eac73b2e974c4de7b44cb094aaefcd1e462b22d39b4120978c0c2adf4f8ff52f"},"game":"backgammon","key":"d96da63ed267e963dfecddf7cd43aa9c54b69936f34c0f30eded45cbe49a96eb","name":"Hana","nonce":"118d156e47286ecd11957104b59625f7","rules":1,"signed":true,"terms":{"automatic_doubles":0,"beavers":false,"clock":{"delay":8,"reserve":90},"cube":true,"jacoby":false,"length":3,"raccoons":false},"typed_dice":false},"prev":"0000000000000000000000000000000000000000000000000000000000000000","seq":0,"signature":"0cab3a958188db8d3a0e09ae7a667efa150dc5a6aa7182a575f053173f029569c1e4b17764e91510e3d837c8b66e888ce23d8984d88f3b8a6f6e056361a2ef04","type":"offer","version":1}');
INSERT INTO "lines" VALUES(X'118D156E47286ECD11957104B59625F7',2,'{"match":"0000000000000000000000000000000000000000000000000000000000000000","party":"guest","payload":{"head":"7016e1c819b03531f1f94c4859f2965a6e9e9df57ed5ebe765c174a5f7e72608","key":"b38adf18b7b939dd1bbca04ee3ab28e381fc831c13dfc89de7ff5ee541dd650f","name":"Gil"},"prev":"b43153b25df2a9d0f5afe8a13f45c3ff7195c25874b95c236b80de1fe8718fbc","seq":1,"signature":"88d3385a775123cc3316963ec51326d7ca9326ae101bd87f0bf0c4be776564964823bde31cc795c831317b474d42631b88ecdc69d6bac1ad5fd8e02ba265bd02","type":"join","version":1}');
INSERT INTO "lines" VALUES(X'118D156E47286ECD11957104B59625F7',3,'{"match":"0000000000000000000000000000000000000000000000000000000000000000","party":"host","payload":{"head":"0e2839ec49fcc1fe24c35b20a7647d2fda4406827d3d046a3fc50d3d856f6d1a"},"prev":"b886cc0a955021371d885d6469446c82b43a0e287ed20731d290ff01c3aa790d","seq":2,"signature":"505a12fd2bc4c81f8a83a5ac917c2352e3a26064190ac30857d85d577c87a2209e897dfc0da8ce310498b7cf8e96e2db1fa0c7929f3a282e7c72dee4eca8c807","type":"start","version":1}');
INSERT INTO "lines" VALUES(X'118D156E47286ECD11957104B59625F7',4,'{"match":"50d4bc8772da4937a4196bfb6e2833473ab6f3eb6a3065a241162cfdc5790131","party":"host","payload":{"link":"6ccd5e5f1538112f683196f59356f6159d269ee878390f6b4f878e4a368fa73d"},"prev":"50d4bc8772da4937a4196bfb6e2833473ab6f3eb6a3065a241162cfdc5790131","seq":3,"signature":"1e3879f690d2b2b2bdda9f6ca12fd0edb64e981eaf1864287753b6819165977bf31678dc5c32123d9c67cad9c96dc76eb990b13651e41b34cb5bf0322a6c5d08","type":"reveal","version":1}');
INSERT INTO "lines" VALUES(X'118D156E47286ECD11957104B59625F7',5,'{"match":"50d4bc8772da4937a4196bfb6e2833473ab6f3eb6a3065a241162cfdc5790131","party":"guest","payload":{"link":"a06a76db6ba34e30bc9e741025d1521503eff905c4ee86c28c7602c988eaa50e"},"prev":"0b355cc0c2cf151f1b04546d50d5e27ae91842d5d7d9071ea038e868b936e954","seq":4,"signature":"d7c32c6af018b52d398696b6bbd0a6e15d43d63743c3445f7a2567f6ca235a011cdeba84f379830ce8e309ab970eeb43700bd9cdc3c75b6a6a2d427003d4f50c","type":"reveal","version":1}');
INSERT INTO "lines" VALUES(X'118D156E47286ECD11957104B59625F7',6,'{"match":"50d4bc8772da4937a4196bfb6e2833473ab6f3eb6a3065a241162cfdc5790131","party":"dealer","payload":{"link":"dc711b21f5fcd9d3cb65e2c427ce67c08baaa0dc8fe251141c9131e329749b20"},"prev":"a7127e12d858e2b3de5e047f1488247973d108a4a6afb578d69cbbb748201ab9","seq":5,"signature":"52a8613f1c318dbe2e019c30e29a376ba3ff3b6fc57ce5a06a3e75e461419f62366a427ac61b1319946dda74ee9deadd17dec622edbd4fc44f927cb9f1e41e03","type":"reveal","version":1}');
INSERT INTO "lines" VALUES(X'118D156E47286ECD11957104B59625F7',7,'{"match":"50d4bc8772da4937a4196bfb6e2833473ab6f3eb6a3065a241162cfdc5790131","party":"host","payload":{"steps":[[8,5],[13,4]]},"prev":"76588f92842bb171a6e9436d6569c14a74a68a23ad7a741a58a237d3bc700af9","seq":6,"signature":"30fdd6473823324ddce667f284999e5f43a6164f03b87593e55be418fccd499fe33317c4101d0f405c0145a283db890dac4523e5162f9c95ffa5f9b0b98a5c01","type":"move","version":1}');
INSERT INTO "lines" VALUES(X'118D156E47286ECD11957104B59625F7',8,'{"match":"50d4bc8772da4937a4196bfb6e2833473ab6f3eb6a3065a241162cfdc5790131","party":"guest","payload":{"link":"ce5731dad1fdf7184734fde6f713759b1c3c5541f28a9cd72e507feab26c8032"},"prev":"1b0e34f4fe95977a052415e3ae6c3a08c06b6dfe47a1912567e1c4fd3f697b96","seq":7,"signature":"7b01b841b460bce9f5a42dbf70f599a33572fe1083658f08221346f542f380ba89d545cac3666a1dbf8d4f0ea24bb3450992f42652b401d568bc23b90bd0cc09","type":"reveal","version":1}');
INSERT INTO "lines" VALUES(X'118D156E47286ECD11957104B59625F7',9,'{"match":"50d4bc8772da4937a4196bfb6e2833473ab6f3eb6a3065a241162cfdc5790131","party":"dealer","payload":{"link":"7c29a91b21c1a3db6483f223284e3b2bd60e8ac44806d0eb0bd2709bcc098ef9"},"prev":"d5b25cca9bb57e5e433d77f5c2dc11a268c1af285cf7d1628ce25e4fe8353e47","seq":8,"signature":"27837705d3edada8700f1215bdee5cd39f271ca2f408ebeba8dc12b4d679c9b6624590d0e22bc43f749cf4b9e4e52cdcf9ae134db9b2fc4b6f20cc5ff549df0e","type":"reveal","version":1}');
INSERT INTO "lines" VALUES(X'118D156E47286ECD11957104B59625F7',10,'{"match":"50d4bc8772da4937a4196bfb6e2833473ab6f3eb6a3065a241162cfdc5790131","party":"guest","payload":{"steps":[[24,3],[24,3],[13,3],[8,3]]},"prev":"cc0a71d3bf6000cafcd11e9f5c43a27f730889d25d737a0852b4a8725a3fd4d5","seq":9,"signature":"8a8093249e7439104a72704c15dc0b098d9f61064413788476b2d41ee33c8ebf38c9464cdaa34401ef6042d60e98a64ae69e9b26a8ba6660978bf1aaacd6ba00","type":"move","version":1}');
CREATE TABLE live_matches (
	id BLOB NOT NULL, 
	host INTEGER NOT NULL, 
	guest INTEGER NOT NULL, 
	seed BLOB NOT NULL, 
	newest INTEGER NOT NULL, 
	clocks TEXT NOT NULL, 
	deadline BIGINT NOT NULL, 
	host_score INTEGER NOT NULL, 
	guest_score INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES matches (id), 
	FOREIGN KEY(host) REFERENCES members (id), 
	FOREIGN KEY(guest) REFERENCES members (id)
);
INSERT INTO "live_matches" VALUES(X'118D156E47286ECD11957104B59625F7',1,2,X'851D9305BC78C8BE186378624C3783ED06B0DDC4396C83576AA1AE92EE745510',10,'{"countdown":60000,"delay":8000,"reserves":[90000,90000],"seats":[{"excused":false,"left_at":1798199508571,"moves":0,"node":4027510043678985,"visit":3751302712948353},{"excused":false,"left_at":1798199508571,"moves":0,"node":4027510043678985,"visit":1900184491791465}],"since":1798199508347,"turn":{"allowance":null,"in_play":true,"seat":0},"used":[0,0]}',1798199568571,0,0);
CREATE TABLE matches (
	id BLOB NOT NULL, 
	pairing TEXT NOT NULL, 
	started_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "matches" VALUES(X'7B0FB66F2C4F64756855C8A5F1566F8C','{"dealer":"eac73b2e974c4de7b44cb094aaefcd1e462b22d39b4120978c0c2adf4f8ff52f","head":"8fe4869e062a667b3570f3beedb98223ee6edf3400d9807c50f2ce429e64d407","id":"7b0fb66f2c4f64756855c8a5f1566f8c","keys":["d96da63ed267e963dfecddf7cd43aa9c54b69936f34c0f30eded45cbe49a96eb","b38adf18b7b939dd1bbca04ee3ab28e381fc831c13dfc89de7ff5ee541dd650f"],"players":[{"id":1,"name":"Hana","provisional":true,"rating":150000},{"id":2,"name":"Gil","provisional":true,"rating":150000}],"queue":{"length":1,"pace":"fast","ranked":true},"rated":true}',1798199507404);
INSERT INTO "matches" VALUES(X'118D156E47286ECD11957104B59625F7','{"dealer":"eac73b2e974c4de7b44cb094aaefcd1e462b22d39b4120978c0c2adf4f8ff52f","head":"b68eb14b9ee67101c85d78020f4cf5ad6bdc88cf52d18ad977fea3996d7b300d","id":"118d156e47286ecd11957104b59625f7","keys":["d96da63ed267e963dfecddf7cd43aa9c54b69936f34c0f30eded45cbe49a96eb","b38adf18b7b939dd1bbca04ee3ab28e381fc831c13dfc89de7ff5ee541dd650f"],"players":[{"id":1,"name":"Hana","provisional":true,"rating":151000},{"id":2,"name":"Gil","provisional":true,"rating":149000}],"queue":{"length":3,"pace":"fast","ranked":false},"rated":false}',1798199507945);
CREATE TABLE members (
	id INTEGER NOT NULL, 
	"key" BLOB, 
	name TEXT, 
	shape TEXT, 
	spelling TEXT, 
	creator BLOB, 
	joined_at BIGINT NOT NULL, 
	banned BOOLEAN NOT NULL, 
	aborts INTEGER NOT NULL, 
	wait_until BIGINT NOT NULL, 
	listed BOOLEAN NOT NULL, 
	rating DOUBLE NOT NULL, 
	experience INTEGER NOT NULL, 
	matches INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	opponents INTEGER NOT NULL, 
	victory_points INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "members" VALUES(1,X'D96DA63ED267E963DFECDDF7CD43AA9C54B69936F34C0F30EDED45CBE49A96EB','Hana','hana','hana',X'12CA17B49AF22894',1798199506934,0,0,0,1,1510.0,1,1,1,1,1);
INSERT INTO "members" VALUES(2,X'B38ADF18B7B939DD1BBCA04EE3AB28E381FC831C13DFC89DE7FF5EE541DD650F','Gil','gil','gil',X'12CA17B49AF22894',1798199507065,0,0,0,1,1490.0,1,1,0,1,0);
CREATE TABLE nodes (
	id BIGINT NOT NULL, 
	seen_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "nodes" VALUES(4027510043678985,1798199508479);
CREATE TABLE referee (
	secret BLOB NOT NULL, 
	PRIMARY KEY (secret)
);
INSERT INTO "referee" VALUES(X'7B3D0318EF3D724F33F031CE6A618734D6775CB6BE76A7D20E0FD2D1AFC5FDA8');
CREATE TABLE results (
	number INTEGER NOT NULL, 
	"match" BLOB NOT NULL, 
	host INTEGER NOT NULL, 
	guest INTEGER NOT NULL, 
	ranked BOOLEAN NOT NULL, 
	rated BOOLEAN NOT NULL, 
	length INTEGER NOT NULL, 
	pace TEXT NOT NULL, 
	ending TEXT NOT NULL, 
	winner INTEGER, 
	host_score INTEGER NOT NULL, 
	guest_score INTEGER NOT NULL, 
	ended_at BIGINT NOT NULL, 
	host_rating DOUBLE, 
	guest_rating DOUBLE, 
	host_change DOUBLE, 
	guest_change DOUBLE, 
	PRIMARY KEY (number), 
	FOREIGN KEY("match") REFERENCES matches (id), 
	FOREIGN KEY(host) REFERENCES members (id), 
	FOREIGN KEY(guest) REFERENCES members (id)
);
INSERT INTO "results" VALUES(1,X'7B0FB66F2C4F64756855C8A5F1566F8C',1,2,1,1,1,'fast','conceded',0,0,0,1798199507700,1510.0,1490.0,10.0,-10.0);
CREATE TABLE rooms (
	address BLOB NOT NULL, 
	epoch BLOB NOT NULL, 
	guest BLOB NOT NULL, 
	newest INTEGER NOT NULL, 
	host_bytes INTEGER NOT NULL, 
	guest_bytes INTEGER NOT NULL, 
	visitor_envelopes INTEGER NOT NULL, 
	creator BLOB NOT NULL, 
	created_at BIGINT NOT NULL, 
	active_at BIGINT NOT NULL, 
	PRIMARY KEY (address)
);
CREATE TABLE seekers (
	member INTEGER NOT NULL, 
	ranked BOOLEAN NOT NULL, 
	length INTEGER NOT NULL, 
	pace TEXT NOT NULL, 
	since BIGINT NOT NULL, 
	node BIGINT NOT NULL, 
	visit BIGINT NOT NULL, 
	PRIMARY KEY (member), 
	FOREIGN KEY(member) REFERENCES members (id)
);
CREATE INDEX rooms_by_creator ON rooms (creator, created_at);
CREATE UNIQUE INDEX envelopes_by_id ON envelopes (id);
CREATE UNIQUE INDEX members_by_key ON members ("key");
CREATE UNIQUE INDEX members_by_shape ON members (shape);
CREATE UNIQUE INDEX members_by_spelling ON members (spelling);
CREATE INDEX members_by_creator ON members (creator, joined_at);
CREATE INDEX members_by_rating ON members (listed, rating, id);
CREATE INDEX members_by_victory_points ON members (listed, victory_points, id);
CREATE UNIQUE INDEX live_matches_by_host ON live_matches (host);
CREATE UNIQUE INDEX live_matches_by_guest ON live_matches (guest);
CREATE UNIQUE INDEX results_by_match ON results ("match");
CREATE INDEX results_by_host ON results (host, number);
CREATE INDEX results_by_guest ON results (guest, number);
COMMIT;
