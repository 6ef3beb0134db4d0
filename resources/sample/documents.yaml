# What the sample office has been doing. Each document begins `ago` office hours before the workspace is made, and its
# steps follow an hour or three apart. A step is a command; `files` are in attachments/, and of its `kind`.
# {year} is this year, and {+3} or
# {-3} is a date so many days from today.

# 发文
- ago: 150
  steps:
    - actor: zhuting
      action: start
      flow: outgoing
      title: 关于开展通信机房安全隐患排查的通知
      disposal: submit
      files: [机房安全隐患排查方案.docx, 隐患排查登记表.xlsx]
      kind: 附件
      fields:
        body: |-
          各市分公司：

          为落实安全生产责任，省公司决定对全省通信机房开展一次安全隐患排查。现将有关事项通知如下：

          一、排查范围为全部核心机房、汇聚机房和重要基站，重点是供电、消防和防水。
          二、发现的隐患要逐项登记，明确责任人和整改期限；重大隐患当日报告省公司网络部。
          三、请按期将排查情况和登记表报送省公司。
        mainTo: ["company:2", "company:3"]
        copyPeople: [liangchen, wangfang]
        needsReply: true
        replyBy: "{+6}"
    - { actor: zhangwei, action: send, disposal: toCountersign, to: [sunli, liangchen], opinion: 同意。涉及整改经费和数据机房，请财务部、信息化部会签。 }
    - { actor: liangchen, action: send, disposal: agree, opinion: 同意。数据中心机房由我部同步排查。 }
    - { actor: sunli, action: send, disposal: agree, opinion: 同意。整改费用在年度维修费中列支。 }
    - { actor: wangfang, action: send, disposal: toSign, to: [liuminghui], opinion: 已核，请刘总签发。 }
    - { actor: liuminghui, action: send, disposal: approve, opinion: 发。务必查深查实，不留死角。 }
    - { actor: lijing, action: send, disposal: issue }
    - { actor: dongxin, action: read }
    - { actor: dongxin, action: send, disposal: submit }
    - { actor: fengyan, action: send, disposal: toInstruct, to: [hanmei], fields: { proposal: 拟请网络部主办，财务部协办。请韩总阅示。 } }
    - { actor: hanmei, action: send, disposal: assign, to: [pengfei], assist: [caoyang], inform: [tangzhiqiang], opinion: 请网络部牵头，按期报省公司。 }
    - { actor: caoyang, action: reply, opinion: 已预留整改费用 12 万元。 }
    - { actor: yuhui, action: read }
    - { actor: yuhui, action: send, disposal: submit }
    - { actor: caiwenjing, action: send, disposal: toInstruct, to: [jiangnan], fields: { proposal: 拟请网络部办理。 } }
    - { actor: jiangnan, action: send, disposal: assign, to: [sucheng], opinion: 同意。山区基站要逐站到场。 }
    - { actor: sucheng, action: send, disposal: close, fields: { result: 已排查机房 18 个、基站 126 座，发现一般隐患 7 处，均已整改，登记表已报省公司网络部。 } }
- ago: 120
  steps:
    - { actor: gaoyuan, action: start, flow: outgoing, title: 关于举办新员工入职培训班的通知, disposal: submit, fields: { body: 定于下月举办新员工入职培训班，为期五天，请各单位安排人员参加。, mainTo: ["company:2", "company:3"] } }
    - { actor: xumin, action: send, disposal: toCheck, opinion: 同意。 }
    - { actor: wangfang, action: send, disposal: toSign, to: [chenjianguo] }
    - { actor: chenjianguo, action: send, disposal: approve, opinion: 同意。 }
    - { actor: admin, action: void, opinion: 集团公司将统一组织培训，应人力资源部要求作废。 }
- ago: 64
  steps:
    - actor: wuqiang
      action: start
      flow: outgoing
      title: 关于印发《差旅费管理办法》的通知
      disposal: submit
      files: [差旅费管理办法.docx]
      kind: 附件
      fields:
        basis: 总经理办公会第 21 次会议纪要
        body: |-
          各市分公司：

          《差旅费管理办法》已经总经理办公会审议通过，现予印发，自印发之日起施行。执行中的问题，请及时向省公司财务部反映。
        mainTo: ["company:2", "company:3"]
        copyPeople: [wangfang, xumin, zhangwei, yangfan]
    - { actor: sunli, action: send, disposal: toCountersign, to: [huanglei, xumin] }
    - { actor: xumin, action: send, disposal: agree, opinion: 同意。 }
    - { actor: huanglei, action: send, disposal: agree, opinion: 已作合法性审查，无异议。 }
    - { actor: wangfang, action: return, status: draft, direct: true, opinion: 请写明旧办法同时废止，改后直接返回我处。 }
    - actor: wuqiang
      action: send
      opinion: 已补充。
      fields:
        body: |-
          各市分公司：

          《差旅费管理办法》已经总经理办公会审议通过，现予印发，自印发之日起施行，原办法同时废止。执行中的问题，请及时向省公司财务部反映。
    - { actor: wangfang, action: send, disposal: toLeaders, opinion: 已核。属基本制度，请各位领导阅签。 }
    - { actor: liuminghui, action: send, disposal: endorse, opinion: 同意。 }
    - { actor: zhaolihua, action: send, disposal: endorse, opinion: 同意。财务部要做好宣讲。 }
    - { actor: chenjianguo, action: send, disposal: approve, opinion: 同意印发。 }
    - { actor: lijing, action: send, disposal: issue }
    - { actor: dongxin, action: read }
- ago: 40
  steps:
    - { actor: xiaoran, action: start, flow: outgoing, title: 关于追加高新区光缆迁改预算的请示, urgency: urgent, disposal: submit, files: [光缆迁改费用测算.xlsx], kind: 附件, fields: { kind: 请示, body: "省公司：\n\n因高新区道路拓宽，我公司 3.2 公里主干光缆须在两个月内迁改，经测算需费用 46.8 万元，未列入年度预算。现申请予以追加。\n\n妥否，请批示。", mainTo: ["company:1"] } }
    - { actor: pengfei, action: send, disposal: toCountersign, to: [caoyang] }
    - { actor: caoyang, action: send, disposal: agree, opinion: 测算已复核。 }
    - { actor: fengyan, action: send, disposal: toSign, to: [tangzhiqiang] }
    - { actor: tangzhiqiang, action: send, disposal: approve, opinion: 同意上报。 }
    - { actor: dongxin, action: send, disposal: issue }
    - { actor: lijing, action: read }
    - { actor: lijing, action: send, disposal: submit }
- ago: 14
  steps:
    - actor: majun
      action: start
      flow: outgoing
      title: 关于做好节假日通信保障工作的通知
      urgency: urgent
      disposal: submit
      files: [值班安排表.xlsx]
      kind: 附件
      fields:
        body: |-
          各市分公司：

          为确保节假日期间网络平稳运行，现就有关事项通知如下：

          一、实行 24 小时值班和领导带班，每日 17 时前报送运行情况。
          二、车站、景区和商圈要提前扩容，应急通信车随时待命。
          三、节前三日起封网，除抢修外不得割接。
        mainTo: ["company:2", "company:3"]
        copyTo: ["106"]
    - { actor: zhangwei, action: send, disposal: toCountersign, to: [yangfan, liangchen], opinion: 请市场部、信息化部会签。 }
    - { actor: yangfan, action: send, disposal: agree, opinion: 同意。客服热线同步增加坐席。 }
    - { actor: liangchen, action: send, disposal: agree, opinion: 同意。计费系统同期封版。 }
    - { actor: majun, action: urge, opinion: 节前需要发出，麻烦王主任尽快核稿。 }
- ago: 9
  steps:
    - { actor: luodan, action: start, flow: outgoing, title: 关于开展政企客户满意度调查的通知, disposal: submit, fields: { body: "各市分公司：\n\n为改进政企客户服务，省公司将委托第三方开展满意度调查。请各单位提供客户名单，并配合做好走访。", mainTo: ["company:2", "company:3"], needsReply: true, replyBy: "{+20}" } }
    - { actor: yangfan, action: send, disposal: toCountersign, to: [wangfang, huanglei, sunli], opinion: 涉及客户信息和调查经费，请会签。 }
    - { actor: huanglei, action: send, disposal: agree, opinion: 同意。提供名单前须与第三方签订保密协议。 }
- ago: 7
  steps:
    - { actor: zhoutao, action: start, flow: outgoing, title: "关于召开{year}年度工作会议的通知", disposal: submit, fields: { body: "各市分公司，省公司各部门：\n\n经研究，定于 {+18} 在省公司三楼会议室召开年度工作会议，会期一天。请各单位主要负责人参加，并准备书面发言。", mainTo: ["company:2", "company:3"], copyTo: ["102", "103", "104", "105", "106", "107"] } }
- ago: 26
  steps:
    - { actor: linxue, action: start, flow: outgoing, title: 关于合同管理专项检查情况的通报, secrecy: 1, disposal: submit, fields: { kind: 通报, body: 本次抽查合同 120 份，发现先履行后签订 3 份、未按期归档 9 份。请有关单位在一个月内完成整改。, mainTo: ["company:2", "company:3"] } }
    - { actor: huanglei, action: send, disposal: toCheck, opinion: 同意。 }
    - { actor: wangfang, action: send, disposal: toLeaders, opinion: 已核，请领导阅签。 }
    - { actor: liuminghui, action: send, disposal: endorse, opinion: 同意。问题要点到单位。 }
- ago: 2
  steps:
    - { actor: wangfang, action: start, flow: outgoing, title: 关于规范公文归档工作的通知, fields: { body: 为做好年度公文归档，现将归档范围和移交时间通知如下： } }

# 收文
- ago: 135
  steps:
    - { actor: lijing, action: start, flow: incoming, title: 关于报送网络安全自查情况的函, disposal: submit, files: [来文-网络安全自查.docx], fields: { source: 省通信管理局, sourceNumber: 江通管函第 216 号, receivedOn: "{-24}", dueDate: "{+3}", body: 请你公司对重要信息系统开展网络安全自查，并按期书面报告自查情况。 } }
    - { actor: wangfang, action: send, disposal: toInstruct, to: [liuminghui], fields: { proposal: 拟请信息化部主办，网络部协办，法律合规部阅知。请刘总阅示。 } }
    - { actor: liuminghui, action: send, disposal: assign, to: [liangchen], assist: [zhangwei], inform: [huanglei], opinion: 同意拟办意见。报告送我审定。 }
    - { actor: zhangwei, action: reply, opinion: 网管系统已自查，清单已交信息化部。 }
    - { actor: huanglei, action: read }
    - { actor: liangchen, action: send, disposal: answer, opinion: 自查完毕，转发文报告。, fields: { result: 我公司对 14 个重要信息系统进行了自查，发现中危漏洞 5 个，均已修复；未发现高危漏洞和数据泄露。 } }
- ago: 100
  steps:
    - { actor: lijing, action: start, flow: incoming, title: 关于表彰优秀班组的通报, disposal: submit, fields: { source: 集团公司工会, receivedOn: "{-18}", body: 江海省通信公司网络部运维室等 30 个班组获评优秀班组。 } }
    - { actor: wangfang, action: circulate, to: [zhangwei, majun, xumin], opinion: 运维室榜上有名，请阅。 }
    - { actor: majun, action: read, opinion: 已阅，感谢公司的支持。 }
    - { actor: zhangwei, action: read }
    - { actor: wangfang, action: send, disposal: file, fields: { proposal: 已传阅，存档。 } }
- ago: 46
  steps:
    - { actor: lijing, action: start, flow: incoming, title: 关于开展年度内部控制自评的通知, disposal: submit, fields: { source: 集团公司审计部, sourceNumber: 集审第 58 号, receivedOn: "{-9}", dueDate: "{+10}", body: 请各省公司就资金、用工和合同三个方面开展内部控制自评，汇总后报送。 } }
    - { actor: wangfang, action: send, disposal: toInstruct, to: [chenjianguo], fields: { proposal: 拟请财务部、人力资源部、法律合规部分头自评，综合部汇总。 } }
    - { actor: chenjianguo, action: send, disposal: assignEach, to: [sunli, xumin, huanglei], opinion: 同意。实事求是，不要回避问题。 }
    - { actor: xumin, action: send, disposal: report, fields: { result: 用工：劳动合同签订率 100%，未发现缺陷。 } }
    - { actor: sunli, action: send, disposal: report, fields: { result: 资金：账实相符；2 个账户对账不及时，已整改。 } }
    - { actor: huanglei, action: send, disposal: report, fields: { result: 合同：3 份先履行后签订，另行通报。 } }
- ago: 34
  steps:
    - { actor: lijing, action: start, flow: incoming, title: 关于开展档案工作检查的通知, urgency: urgent, disposal: submit, fields: { source: 省档案局, sourceNumber: 江档发第 33 号, receivedOn: "{-7}", dueDate: "{+2}", body: 我局将对省属企业档案工作进行检查，请按期报送自查报告和档案目录。 } }
    - { actor: wangfang, action: send, disposal: toInstruct, to: [chenjianguo], fields: { proposal: 拟由综合部主办，财务部、人力资源部协办。 } }
    - { actor: chenjianguo, action: send, disposal: assign, to: [wangfang], assist: [sunli, xumin], inform: [zhaolihua], opinion: 请王芳同志负责，认真准备。 }
    - { actor: sunli, action: reply, opinion: 会计档案目录已送综合部。 }
    - { actor: xumin, action: reply, opinion: 人事档案 412 卷，目录已核对。 }
- ago: 30
  steps:
    - { actor: lijing, action: start, flow: incoming, title: 关于重要会议通信保障任务的通知, secrecy: 2, disposal: submit, fields: { source: 省通信管理局, receivedOn: "{-6}", body: 请你公司承担会场及驻地的通信保障任务，保障方案另行报送。 } }
    - { actor: wangfang, action: send, disposal: toInstruct, to: [liuminghui], fields: { proposal: 拟请网络部制定保障方案。注意知悉范围。 } }
- ago: 3
  steps:
    - { actor: lijing, action: start, flow: incoming, title: 关于防范低温雨雪冰冻灾害的紧急通知, urgency: critical, disposal: submit, fields: { source: 省应急管理厅, sourceNumber: 江应急电第 7 号, receivedOn: "{-1}", dueDate: "{+4}", body: 预计未来三天我省北部山区有冻雨。请通信企业加强线路巡查，备足发电设备，并报告准备情况。 } }
- ago: 18
  steps:
    - { actor: yuhui, action: start, flow: incoming, title: 关于配合老城区架空线整治的函, disposal: submit, fields: { source: 云山市住房和城乡建设局, receivedOn: "{-4}", body: 请贵公司派员参加现场踏勘，并提出线缆入地方案。 } }
    - { actor: caiwenjing, action: send, disposal: toInstruct, to: [panwenbo], fields: { proposal: 拟请网络部派员参加。 } }

# 报销
- ago: 140
  steps:
    - { actor: zhuting, action: start, flow: expense, title: 赴云山市基站巡检差旅费, disposal: submit, files: [票据清单.csv], kind: 发票, fields: { category: 差旅, destination: 云山市, reason: 对云山北部山区基站进行入冬前巡检。, items: [{ item: 往返火车票, spentOn: "{-33}", invoices: 2, cost: 386 }, { item: 住宿三晚, spentOn: "{-30}", cost: 897 }, { item: 市内交通, spentOn: "{-30}", invoices: 6, cost: 142.5 }] } }
    - { actor: zhangwei, action: send, disposal: agree, opinion: 属实。 }
    - { actor: wuqiang, action: send, disposal: audited, fields: { voucher: 记-0318 } }
    - { actor: zhengjie, action: send, disposal: settle }
- ago: 110
  steps:
    - { actor: wangfang, action: start, flow: expense, title: 公文写作培训费, disposal: submit, fields: { category: 培训, reason: 参加集团公司办公室主任培训班。, items: [{ item: 培训费, spentOn: "{-25}", cost: 2800 }, { item: 教材, spentOn: "{-25}", cost: 136 }] } }
    - { actor: chenjianguo, action: send, disposal: agree, opinion: 同意。 }
    - { actor: wuqiang, action: send, disposal: audited, fields: { voucher: 记-0342 } }
    - { actor: zhengjie, action: send, disposal: settle }
- ago: 80
  steps:
    - { actor: tianyu, action: start, flow: expense, title: 客户答谢餐费, disposal: submit, fields: { category: 招待, guests: 4, reason: 接待高新区管委会信息中心。, items: [{ item: 餐费, spentOn: "{-16}", cost: 2360 }] } }
    - { actor: hanmei, action: send, disposal: reject, opinion: 人均超过招待标准，且事前未经审批。 }
- ago: 22
  steps:
    - { actor: xiaoran, action: start, flow: expense, title: 光缆抢修材料费, disposal: submit, fields: { reason: 滨江大道光缆被挖断，连夜抢修时就近采购。, advance: 2000, items: [{ item: 24 芯光缆 600 米, spentOn: "{-8}", cost: 3480 }, { item: 接头盒 4 个, spentOn: "{-8}", cost: 920 }, { item: 夜间吊车台班, spentOn: "{-8}", cost: 1650 }] } }
    - { actor: pengfei, action: send, disposal: agree, opinion: 情况属实，已向施工方索赔。 }
- ago: 16
  steps:
    - { actor: sucheng, action: start, flow: expense, title: 赴省公司参加网络工作会差旅费, disposal: submit, fields: { category: 差旅, destination: 江海市, reason: 参加全省网络工作会。, items: [{ item: 往返火车票, spentOn: "{-7}", invoices: 2, cost: 386 }, { item: 住宿一晚, spentOn: "{-7}", cost: 320 }] } }
    - { actor: jiangnan, action: send, disposal: agree }
- ago: 11
  steps:
    - { actor: zhoutao, action: start, flow: expense, title: 会议材料印刷费, disposal: submit, files: [票据清单-印刷.csv], kind: 发票, fields: { reason: 印制年度工作会议材料 120 套。, account: 6222 0000 0000 1234, items: [{ item: 会议材料印刷, spentOn: "{-5}", cost: 4320 }, { item: 文件袋, spentOn: "{-5}", cost: 456 }, { item: 席卡和横幅, spentOn: "{-4}", invoices: 2, cost: 385.6 }] } }
- ago: 20
  steps:
    - { actor: wangfang, action: start, flow: expense, title: 档案室除湿机, disposal: submit, fields: { reason: 档案室原除湿机损坏，检查前更换。, items: [{ item: 除湿机, spentOn: "{-6}", cost: 1899 }] } }
    - { actor: chenjianguo, action: send, disposal: agree }

# 请假
- ago: 90
  steps:
    - { actor: xumin, action: start, flow: leave, title: 徐敏年休假 5 天, disposal: submit, fields: { days: 5, firstDay: "{-1}", lastDay: "{+5}", cover: wangfang, reason: 回乡探亲。 } }
    - { actor: chenjianguo, action: send, disposal: agree, opinion: 同意。部门工作请王芳同志代管。 }
    - { actor: gaoyuan, action: send, disposal: recorded }
- ago: 70
  steps:
    - { actor: weidong, action: start, flow: leave, title: 魏东病假 2 天, disposal: submit, fields: { kind: 病假, days: 2, firstDay: "{-13}", lastDay: "{-12}", diagnosis: 急性肠胃炎 } }
    - { actor: sucheng, action: send, disposal: agree, opinion: 好好休息。 }
    - { actor: yuhui, action: send, disposal: recorded }
- ago: 12
  steps:
    - { actor: guoxiaofeng, action: start, flow: leave, title: 郭晓峰婚假 13 天, disposal: submit, fields: { kind: 婚假, days: 13, firstDay: "{+21}", lastDay: "{+39}", cover: hubin } }
    - { actor: hubin, action: send, disposal: agree, opinion: 同意，恭喜！在建项目由我接手。 }
- ago: 5
  steps:
    - { actor: heyu, action: start, flow: leave, title: 何雨事假 1 天, disposal: submit, fields: { kind: 事假, days: 1, firstDay: "{+9}", lastDay: "{+9}", cover: zhoutao, reason: 回校参加论文开题。 } }
- ago: 6
  steps:
    - { actor: gaoyuan, action: start, flow: leave, title: 高媛调休半天, disposal: submit, fields: { kind: 调休, days: 0.5, firstDay: "{+3}", lastDay: "{+3}", reason: 上周六校园招聘加班。 } }

# 合同
- ago: 128
  steps:
    - { actor: guoxiaofeng, action: start, flow: contract, title: 省干线光缆扩容工程施工合同, disposal: submit, files: [光缆扩容工程施工合同.docx], kind: 合同文本, fields: { counterparty: 远通通信工程有限公司, kind: 工程, amount: 1860000, ceiling: 1950000, terms: [预付款], summary: 江海至滨江段新敷设 96 芯光缆 84 公里，工期 120 天，质保两年。, payments: [{ milestone: 开工, share: 30 }, { milestone: 竣工验收, share: 65 }, { milestone: 质保期满, share: 5 }] } }
    - { actor: zhangwei, action: send, disposal: toExamine, opinion: 已公开招标，同意送审。 }
    - { actor: sunli, action: send, disposal: financeDone, fields: { findings: 财务：已列入年度投资计划；预付款须凭保函支付。 } }
    - { actor: liangchen, action: send, disposal: technicalDone, fields: { findings: 技术：路由和芯数满足三年需求。 } }
    - { actor: linxue, action: send, disposal: legalDone, fields: { findings: 法律：对方资质齐全，违约责任对等。 } }
    - { actor: zhangwei, action: send, disposal: voteFor }
    - { actor: huanglei, action: send, disposal: voteFor, opinion: 赞成。 }
    - { actor: liuminghui, action: send, disposal: endorse, opinion: 同意。汛期前完工。 }
    - { actor: chenjianguo, action: send, disposal: approve, opinion: 同意签订。 }
    - { actor: lijing, action: send, disposal: sealed }
- ago: 44
  steps:
    - { actor: majun, action: start, flow: contract, title: 基站蓄电池采购合同, disposal: submit, fields: { counterparty: 恒源电源科技有限公司, amount: 742500, ceiling: 780000, summary: 采购磷酸铁锂蓄电池 150 组，含安装和旧电池回收。, payments: [{ milestone: 到货验收, share: 90 }, { milestone: 质保期满, share: 10 }] } }
    - { actor: zhangwei, action: send, disposal: toExamine }
    - { actor: huanglei, action: send, disposal: legalDone, fields: { findings: 法律：旧电池回收须附危险废物经营许可证。 } }
    - { actor: sunli, action: send, disposal: financeDone, fields: { findings: 财务：单价低于上年 6%，同意。 } }
    - { actor: zhangwei, action: send, disposal: voteFor, opinion: 赞成。现网电池已超期服役。 }
    - { actor: sunli, action: circulate, to: [wangfang], opinion: 电池到货后需要临时库房，请综合部提前安排。 }
- ago: 24
  steps:
    - { actor: tianyu, action: start, flow: contract, title: 中山路营业厅房屋续租合同, disposal: submit, fields: { counterparty: 滨江置业有限公司, kind: 租赁, amount: 216000, terms: [自动续期], summary: 续租中山路 88 号一层 180 平方米，租期两年。 } }
    - { actor: hanmei, action: send, disposal: toExamine, opinion: 租金与上期持平，同意。 }
    - { actor: caoyang, action: send, disposal: financeDone, fields: { findings: 财务：已列入预算。 } }
- ago: 15
  steps:
    - { actor: luodan, action: start, flow: contract, title: 客服热线外包服务合同, disposal: submit, fields: { counterparty: 众诚客户服务有限公司, kind: 服务, amount: 480000, ceiling: 520000, terms: [涉及个人信息], summary: 外包夜间客服坐席 12 个，驻场办公，服务期一年。 } }
    - { actor: yangfan, action: send, disposal: toConsult, to: [wangfang, liangchen], opinion: 涉及驻场工位和系统账号，先听听两个部门的意见。 }
    - { actor: liangchen, action: send, disposal: comment, opinion: 外包人员须使用实名账号，客户号码要脱敏显示。 }
