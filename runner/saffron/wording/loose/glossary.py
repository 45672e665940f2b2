"""The few words that give a step its shape, in seven languages. Every other word is looked for on the page.

An entry is a meaning and the words that have it. A `*` stands for any ending, and a `_` for a space.
"""

import re
from dataclasses import dataclass
from functools import cached_property

ACTIONS = frozenset(
    {"click", "double", "right", "hover", "fill", "select", "check", "uncheck", "clear", "drag", "upload", "open"}
    | {"search", "sort", "wait", "reload", "back"}
)
CHECKS = frozenset({"show", "be", "should", "gone"})
STATES = frozenset({"checked", "unchecked", "enabled", "disabled", "selected", "empty"})
SHAPING = frozenset({"the", "filler", "me", "in", "to", "near", "named", "and", "relation", "page"})
"""`relation` is a word such as "before" or "only", which claims more than any guess could check."""


@dataclass(frozen=True)
class Glossary:
    code: str
    entries: str
    has_spaces: bool = True

    @cached_property
    def _meanings(self) -> dict[str, str]:
        pairs = (entry.partition(":") for entry in self.entries.split(";"))
        return {word: meaning.strip() for meaning, _, words in pairs for word in words.split()}

    @cached_property
    def _longest_first(self) -> list[str]:
        return sorted(self._meanings, key=lambda word: (word.endswith("*"), -len(word)))

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        words = (re.escape(word).replace(r"\*", r"\w*").replace("_", r"\s+") for word in self._longest_first)
        known = "|".join(f"({word})" for word in words)
        return re.compile(rf"(?<![\w-])(?:{known})(?:(?<=')|(?![\w'-]))" if self.has_spaces else known, re.IGNORECASE)

    def meaning_of(self, found: re.Match[str]) -> str:
        return self._meanings[self._longest_first[(found.lastindex or 1) - 1]]


ENGLISH = Glossary(
    "en",
    """
    the: the a an my our your his her their its this that these those;
    filler: one_of i we you he she they it there now then also still again just please finally successfully correctly
        down up out back_in user_can the_user able_to can could do does did have_to anymore any_more longer any
        here straight_away right_away immediately already which somewhere anywhere verify ensure assert make_sure
        expect both it's i'm there's;
    me: me us;
    in: in inside within on at under from among amongst of below beneath underneath;
    to: to into onto as with for by using via about;
    near: next_to beside near belonging_to to_the_left_of to_the_right_of;
    named: named called titled labelled labeled entitled saying reading containing showing that_says that_reads
        that_contains with_the_text with_text with_the_name with_the_title;
    and: and_then and;
    relation: or only before after above than least most all every each except without exactly same sorted
        ordered in_order in_the_order in_this_order in_that_order twice times unless until if when either start starts
        end ends begin begins instead;
    page: page screen site website app application browser window system ui;
    click: click* tap taps tapped press* hit hits push* activate* follow follows toggle toggles use uses; sort: sort
        sorts order_by;
    double: double-click* double_click* doubleclick* double-tap*;
    right: right-click* right_click* context-click*;
    hover: hover* mouse_over mouseover point points;
    fill: fill* type types typed enter enters write* input* put puts paste* provide* set sets specify supply;
    select: select selects choose* chose pick picks picked;
    check: check checks tick ticks enable enables turn_on switch_on;
    uncheck: uncheck unchecks untick unticks disable disables turn_off switch_off deselect;
    clear: clear clears erase* wipe*;
    drag: drag*;
    upload: upload uploads attach attaches;
    open: open opens go_back_to go goes visit* navigate* browse* view views switch switches return returns head heads
        jump* move_on head_over
        access* launch launches bring_up pull_up look_at am expand expands;
    search: search searches look_up look_for find finds query;
    wait: wait waits;
    should: should must will shall ought shouldn't mustn't won't;
    be: be is are was were been equal equals become becomes remain remains stay stays isn't aren't;
    show: see sees seen show shows shown shows_up display displays displayed appear appears appeared visible present
        contain contains include includes included lists listed mention mentions say says read reads has have get
        gets receive receives told tell tells states reports offers offered holds features prints printed
        outputs renders rendered exist exists available notice spot pop pops come_up comes_up turn_up turns_up
        announces opened asks warns informs;
    gone: lack lacks lacking omit omits exclude excludes missing removed deleted hides drops loses closed closes
        go_away goes_away;
    checked: checked ticked; unchecked: unchecked unticked; enabled: enabled; disabled: disabled greyed grayed inactive;
    selected: selected active; empty: empty blank; more: three_dots three-dot* three_dot;
    url: url address_bar; first: first; second: second; third: third; last: last latest
    """,
)
_FRENCH = Glossary(
    "fr",
    """
    the: le la les l' un une des mon ma mes ce cet cette son sa ses;
    filler: je j' nous il elle on y se s' ne n' plus bien alors maintenant que qu' qui l'utilisateur peux peut
        toujours valeur vérifie;
    me: me m' moi; in: dans sur de du d' sous parmi depuis; to: à au aux avec par pour comme vers en;
    near: à_côté_de près_de; named: nommé* intitulé* appelé* contenant; and: et puis;
    relation: ou seul* avant après moins tous toutes chaque sauf sans fois si trié*; page: page écran site;
    click: cliqu* clic appui* appuy* presse* suis_le_lien; double: double-cliqu* double_cliqu*;
    right: clic_droit; hover: survol*; fill: rempli* saisi* tape* entre écri* renseign* mets indique;
    select: sélectionne* choisi*; check: coche cochons cocher; uncheck: décoche décochons décocher;
    clear: efface* videz; drag: glisse*; upload: téléverse* attache* joins;
    open: ouvr* vais va allons rends visite* navigue* accède* suis; search: recherche* cherche*; wait: attend*;
    reload: recharge* rafraîchi* actualise*; back: page_précédente; should: dois doit doivent devrai* devons;
    be: être est sont vaut égal*; gone: supprimé* retiré* manqu*;
    show: voi* conten* contien* affich* appara* visible* présent* a avoir lis lire existe*;
    checked: coché*; unchecked: décoché*; enabled: activé* actif; disabled: désactivé*; selected: sélectionné*;
    empty: vide; url: url; title: titre; first: premier première; second: deuxième; third: troisième;
    last: dernier dernière; button: bouton*; link: lien liens; field: champ*; checkbox: case case_à_cocher;
    dropdown: liste_déroulante; list: liste; row: ligne*; table: tableau; tab: onglet*; icon: icône; text: texte;
    dialog: modale boîte_de_dialogue; form: formulaire; error: erreur*; item: élément*; result: résultat*
    """,
)
_GERMAN = Glossary(
    "de",
    """
    the: der die das den dem des ein eine einen einem einer mein*;
    filler: ich wir er sie es man jetzt dann noch mehr dass kann sich aus an wird werden wurde wert der_benutzer;
    me: mir mich; in: in im auf am unter von vom bei; to: mit als für nach zu zum zur ins; near: neben;
    named: namens genannt; and: und; relation: oder nur vor mindestens höchstens alle jede* außer ohne mal sortiert;
    page: seite bildschirm; click: klick* anklick* drück* betätig* folge; double: doppelklick*; right: rechtsklick*;
    hover: maus; fill: füll* ausfüll* gebe gibt_ein eingeb* eingib* tipp* schreib* trag* eintrag* setze;
    select: wähl* auswähl*; check: aktiviere hake ankreuz* kreuze; uncheck: deaktiviere abwähl*; clear: leere;
    drag: zieh*; upload: hochlad* hoch; open: öffne* gehe besuch* navigier* rufe bin; search: such*; wait: wart*;
    reload: neu_lade* aktualisiere; back: zurück; should: soll* muss müssen darf; be: sein ist sind lautet lauten;
    show: seh* sieht enthält enthalten zeig* angezeigt erschein* sichtbar vorhanden steh* gibt hat haben;
    gone: gelöscht entfernt fehl fehlt fehlen; checked: angehakt angekreuzt; enabled: aktiviert;
    disabled: deaktiviert; selected: ausgewählt; empty: leer; url: url; title: titel; first: erste*;
    second: zweite*; third: dritte*; last: letzte*; button: schaltfläche* knopf; link: link links;
    field: feld eingabefeld; checkbox: kontrollkästchen; dropdown: auswahlliste; list: liste; row: zeile*;
    table: tabelle; tab: reiter; icon: symbol; form: formular; message: meldung nachricht; error: fehler*;
    heading: überschrift; item: einträge; result: ergebnis*
    """,
)
_SPANISH = Glossary(
    "es",
    """
    the: el la los las un una unos mi mis su este esta;
    filler: yo se que ya ahora hago hace haga doy puedo puede valor el_usuario;
    me: me; not: no; in: en de del sobre dentro bajo desde; to: a al con como por para; near: junto_a al_lado_de;
    named: llamad* titulad*; and: y; relation: o solo sólo antes después menos todos todas cada sin veces ordenad*;
    page: página pantalla sitio; click: clic click clico pulso pulsa presion* oprim* sigo; double: doble_clic;
    right: clic_derecho; hover: ratón; fill: rellen* llen* escrib* ingres* introdu* complet* tecle* pongo;
    select: selecciono selecciona elijo elige escojo; check: marco marca; uncheck: desmarco desmarca;
    clear: limpio borro; drag: arrastr*; upload: subo adjunto; open: abro abre voy visit* naveg* estoy accedo;
    search: busc*; wait: espero; reload: recargo; back: atrás; should: deb*; be: ser es son estar está están;
    show: ver veo ve contien* contener muestr* mostrar aparec* visible* hay haber tiene tener existe*;
    gone: eliminad* borrad* falta*; checked: marcad*; unchecked: desmarcad*; enabled: habilitad*;
    disabled: deshabilitad*; selected: seleccionad*; empty: vací*; url: url; title: título; first: primer*;
    second: segund*; third: tercer*; last: últim*; button: botón botones; link: enlace*; field: campo*;
    checkbox: casilla; dropdown: desplegable; list: lista; row: fila*; table: tabla; tab: pestaña; icon: icono;
    text: texto; dialog: diálogo; form: formulario; message: mensaje; item: elemento*; result: resultado*
    """,
)
_PORTUGUESE = Glossary(
    "pt",
    """
    the: o a os as um uma meu minha seu sua este esta; filler: eu se que já agora mais posso pode valor o_usuário;
    me: me; in: em no na nos nas de do da dos das sobre dentro; to: com como por pelo pela para ao à;
    near: ao_lado_de; named: chamad* intitulad*; and: e;
    relation: ou apenas somente antes depois menos todos todas cada sem vezes ordenad*; page: página tela site;
    click: clic* cliqu* pression* apert* sigo; double: duplo_clique clique_duplo; hover: mouse;
    fill: preench* digit* escrev* inform* insir* inser*; select: seleciono seleciona selecionar escolh*;
    check: marco marca marcar; uncheck: desmarco desmarca desmarcar; clear: limp*; drag: arrast*; upload: anex*;
    open: abr* vou visit* naveg* acess* estou; search: busc* pesquis* procur*; wait: aguard* espero;
    reload: recarreg* atualizo; back: volto; should: dev*; be: ser é são estar está estão;
    show: ver vejo vê visualiz* contém conter exib* mostr* aparec* visível há tem ter existe*;
    gone: excluíd* removid* falta*; checked: marcad*; unchecked: desmarcad*; enabled: habilitad*;
    disabled: desabilitad*; selected: selecionad*; empty: vazi*; url: url; title: título; first: primeir*;
    second: segund*; third: terceir*; last: últim*; button: botão botões; link: link links; field: campo*;
    checkbox: caixa_de_seleção; list: lista; row: linha*; table: tabela; tab: aba; icon: ícone; text: texto;
    dialog: diálogo; form: formulário; message: mensagem; error: erro erros; item: itens; result: resultado*
    """,
)
_CHINESE = Glossary(
    "zh",
    """
    filler: 我 用户 用戶 了 会 會 能 可以 再 个 個 条 條 项 項 将 將 把 有; in: 在 中 里 裡 上 的 从 從 内 內;
    to: 到 为 為 用 向; named: 名为 名為; and: 并且 並且 并 並 然后 然後;
    relation: 或 只 仅 僅 之前 之后 之後 至少 最多 所有 每 次 排序; page: 页面 頁面 网页 網頁;
    click: 点击 點擊 单击 單擊 按下 点 點; double: 双击 雙擊; right: 右键 右鍵; hover: 悬停 懸停;
    fill: 输入 輸入 填写 填寫 填入; select: 选择 選擇; check: 勾选 勾選; uncheck: 取消勾选 取消勾選; clear: 清空;
    drag: 拖; upload: 上传 上傳; open: 打开 打開 访问 訪問 进入 進入 前往; search: 搜索 搜尋; wait: 等待;
    reload: 刷新; back: 后退 後退; should: 应该 應該 应当 应 應; be: 是 等于 等於;
    show: 看到 看见 看見 显示 顯示 包含 出现 出現 可见 可見 存在 提示; gone: 被删除 被刪除 已删除 缺少;
    checked: 被勾选 已勾选; disabled: 禁用; enabled: 可用; selected: 被选中; empty: 为空 為空; url: 网址 網址;
    title: 标题 標題; first: 第一; second: 第二; third: 第三; last: 最后 最後; button: 按钮 按鈕; link: 链接 連結;
    field: 输入框 輸入框 字段 框; checkbox: 复选框; dropdown: 下拉框; list: 列表; row: 行; table: 表格;
    tab: 标签页; icon: 图标 圖標; text: 文本 文字; dialog: 对话框 對話框; menu: 菜单 選單; message: 消息 訊息
    """,
    has_spaces=False,
)
_JAPANESE = Glossary(
    "ja",
    """
    filler: 私 ユーザー する します した して され される されます されて いる います こと れる ます です 件 個 つ い
        ており できる; in: の で から 内 中; to: を に へ が は と として; named: という; and: そして;
    relation: または だけ のみ 前 後 以上 以下 すべて 全て 回 順; page: ページ 画面; click: クリック 押す 押し
        押下 タップ;
    double: ダブルクリック; right: 右クリック; hover: ホバー; fill: 入力 記入; select: 選択 選ぶ; check: チェック;
    uncheck: チェックを外; clear: クリア; drag: ドラッグ; upload: アップロード; open: 開く 開き 開い アクセス 移動 訪問;
    search: 検索; wait: 待つ; reload: 再読み込み リロード; back: 戻る; should: べき はず; be: である なって なる;
    show: 表示 見え 含ま 含む ある あり 存在; gone: 削除され; checked: チェックされ; disabled: 無効; enabled: 有効;
    selected: 選択され; empty: 空; url: URL; title: タイトル; first: 最初; last: 最後; button: ボタン; link: リンク;
    field: 欄 入力欄 フィールド; checkbox: チェックボックス; dropdown: プルダウン ドロップダウン; list: 一覧 リスト;
    row: 行; table: テーブル; tab: タブ; icon: アイコン; text: テキスト; dialog: ダイアログ; menu: メニュー;
    message: メッセージ
    """,
    has_spaces=False,
)
_GLOSSARIES = (ENGLISH, _FRENCH, _GERMAN, _SPANISH, _PORTUGUESE, _CHINESE, _JAPANESE)


def glossary_for(words: str) -> Glossary:
    """The one that knows most of a step's own words, whatever language its file declares."""
    return max(_GLOSSARIES, key=lambda one: sum(len(found[0]) for found in one.pattern.finditer(words)))
